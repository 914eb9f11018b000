"""Environments for reinforcement learning. Each module needs the library that it is named for."""

# This machine, by its default compilers.

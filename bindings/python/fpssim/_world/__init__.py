"""The parts of `World`, one for each job."""

"""The exceptions that fpssim raises. A call that is refused changes nothing."""


class Error(Exception):
    """The base of all of fpssim's exceptions."""


class ScenarioError(Error, ValueError):
    """A scenario or level that cannot be read, compiled or saved."""


class ReplayError(Error):
    """A replay that cannot be read or written."""


class InputError(Error, ValueError):
    """A bad argument, such as NaN, an unknown actor or a snapshot of another level."""


class CapacityError(InputError):
    """One of the scenario's capacities is full."""

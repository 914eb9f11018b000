"""A fight whose course follows from the rules, and the command line in this process."""

import json

from fpssim.cli import main
from support import actor, definition


def shoot_out(damage=1, **keys):
    """On the tick after 0.5 s, which is the 31st, the hero shoots a dummy that stands 5 m away."""
    return definition(
        actor("hero", weapon={"damage": damage}),
        actor("dummy", "robot", (5, 0, 0), brain=None, health={"max": 5}),
        script=[{"at": 0.5, "actor": "hero", "fire": True}],
        **{"name": "shoot-out", "test": {"duration": 1}, **keys},
    )


def save(path, scenario):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(scenario), "utf-8")
    return path


def command(capsys, *arguments):
    """The exit status, and all that was printed."""
    status = main([str(argument) for argument in arguments])
    return status, "".join(capsys.readouterr())

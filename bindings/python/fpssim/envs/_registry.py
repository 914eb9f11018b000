"""The environments' names in Gymnasium."""

import os
from typing import Any

from fpssim.library import task_ids

_AUDIO_DRIVER = "SDL_AUDIODRIVER"


def register_with_gymnasium() -> None:
    """Does nothing if it is absent or broken: the program may have no use for it."""
    # Importing one before 1.1 picks an audio driver, which would silence a program's pygame.
    audio_driver = os.environ.get(_AUDIO_DRIVER)
    try:
        from gymnasium import vector
        from gymnasium.envs.registration import register, registry
    except Exception:
        return
    finally:
        os.environ.pop(_AUDIO_DRIVER, None)
        os.environ.update({} if audio_driver is None else {_AUDIO_DRIVER: audio_driver})
    entry_points: dict[str, Any] = {"entry_point": "fpssim.envs.gymnasium_env:Env"}
    # VectorEnv has the interface of Gymnasium 1.1. An earlier one vectorises Env by itself.
    if hasattr(vector, "AutoresetMode"):
        entry_points["vector_entry_point"] = "fpssim.envs.gymnasium_vector:VectorEnv"
    keywords = {id_: {"scenario": name} for id_, name in task_ids().items()}
    for id_, given in {**keywords, "fpssim/Scenario-v0": {}}.items():
        if id_ not in registry:
            register(id_, kwargs=given, **entry_points)

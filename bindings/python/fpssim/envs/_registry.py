"""The environments' names in Gymnasium."""

from fpssim.library import bundled_scenarios


def task_ids() -> dict[str, str]:
    """Gymnasium's id for each bundled task: defend_the_center_v0 is fpssim/DefendTheCenter-v0."""
    ids = {}
    for name in bundled_scenarios():
        *words, version = name.split("_")
        if words and version[0] == "v" and version[1:].isdigit():
            ids[f"fpssim/{''.join(map(str.capitalize, words))}-{version}"] = name
    return ids


def register_with_gymnasium() -> None:
    """Does nothing if it is not installed."""
    try:
        import gymnasium
    except ImportError:
        return
    keywords = {id_: {"scenario": name} for id_, name in task_ids().items()}
    for id_, given in {**keywords, "fpssim/Scenario-v0": {}}.items():
        if id_ not in gymnasium.registry:
            gymnasium.register(
                id_,
                entry_point="fpssim.envs.gymnasium_env:Env",
                vector_entry_point="fpssim.envs.gymnasium_vector:VectorEnv",
                kwargs=given,
            )

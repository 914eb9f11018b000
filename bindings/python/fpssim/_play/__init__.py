"""A scenario as one HTML page, in which a person plays it."""

from fpssim._checks import check_player
from fpssim._page import embedded, fill_page
from fpssim._play.limits import has_own_actions, limits_of
from fpssim._play.web_package import WebPackage
from fpssim.errors import InputError
from fpssim.scenario import Scenario

_SCRIPTS = ("controls", "limits", "game", "hud", "replays", "main")


def make_page(
    package: WebPackage, scenario: Scenario, player: str | None, seed: int, size: tuple[int, int]
) -> str:
    """`player`, `seed` and `size` are what its menu begins with."""
    players = scenario.player_names
    if not players:
        raise InputError('the scenario has no player; give an actor "player": true')
    if player is not None:
        check_player(player, players)
    scenario._load_looks()
    facts = {
        "description": scenario.description,
        "players": players,
        "player": player or players[0],
        # As text, since JavaScript's numbers have only 53 bits.
        "seed": str(seed),
        "size": "{}x{}".format(*size),
        "limits": limits_of(scenario),
        "limited": has_own_actions(scenario),
    }
    return fill_page(
        __name__,
        _SCRIPTS,
        scenario.name or "fpssim",
        facts,
        scenario=embedded(scenario.to_bytes()),
        wasm=embedded(package.wasm),
        module=package.module,
    )

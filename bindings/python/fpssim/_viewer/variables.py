"""How a game's variables, scores and round changed."""

from collections.abc import Iterator, Mapping

import numpy as np

from fpssim._viewer.packing import Table
from fpssim.scenario import Scenario
from fpssim.world import World


class VariableHistory:
    """`ids` numbers the series, by owner and name. An owner is "world", "team 0" or "actor 3"."""

    def __init__(self, scenario: Scenario) -> None:
        definition = scenario.to_dict()
        self._declared = definition.get("variables") or {}
        self._has_rounds = bool((definition.get("rules") or {}).get("rounds"))
        self._last: dict[str, Mapping[str, float]] = {}
        self._changes: list[tuple[int, int, float]] = []
        self.ids: dict[str, dict[str, int]] = {}
        self._count = 0

    def read(self, tick: int, world: World) -> None:
        """Notes what differs from the tick before."""
        for owner, values in self._values(world):
            if values == (last := self._last.get(owner, {})):
                continue
            self._last[owner] = values
            for name, value in values.items():
                if value != last.get(name):
                    self._changes.append((tick, self._id_of(owner, name), value))

    def table(self) -> Table:
        """A value is its 64 bits, as two words."""
        ticks, ids, values = np.reshape(self._changes, (-1, 3)).T
        bits = np.ascontiguousarray(values, "<f8").view("<i4").reshape(-1, 2)
        return {"tick": (ticks, 1), "id": (ids, 1), "bits": (bits, 1)}

    def _id_of(self, owner: str, name: str) -> int:
        ids = self.ids.setdefault(owner, {})
        if name not in ids:
            ids[name] = self._count
            self._count += 1
        return ids[name]

    def _values(self, world: World) -> Iterator[tuple[str, Mapping[str, float]]]:
        yield "world", {**({"round": world.round} if self._has_rounds else {}), **world.variables}
        rounds = world.rounds_won if self._has_rounds else {}
        for team, score in world.scores.items():
            won = {"rounds": rounds[team]} if team in rounds else {}
            own = world.team_variables(team) if self._declared.get("team") else {}
            owner = f"team {team}" if isinstance(team, int) else f"team of {team}"
            yield owner, {"score": score, **won, **own}
        if self._declared.get("actor"):
            yield from ((f"actor {actor.id}", actor.variables) for actor in world.all_actors)

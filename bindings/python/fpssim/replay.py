"""Reading, checking and resuming recorded games."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fpssim._checks import require
from fpssim._core import ReplayHandle
from fpssim._playback import play_back
from fpssim._types import Path, Progress, Rows
from fpssim._viewer import make_page
from fpssim.events import Event, EventNames
from fpssim.scenario import Scenario
from fpssim.world import World


@dataclass(frozen=True)
class Verification:
    """Whether a replay played out as recorded; it is true when `ok`.

    `first_bad_tick` is None when `ok`, and 0 if the starting states differ. The last four
    name the first field that differs, with its values as text, where that is known.
    """

    ok: bool
    first_bad_tick: int | None
    message: str
    actor: str | None = None
    field: str | None = None
    expected: str | None = None
    actual: str | None = None

    def __bool__(self) -> bool:
        return self.ok


class Replay:
    """A recorded game, which needs no other file. Its ticks count from the recording's start.

    `inputs`, `track` and `events` are read when first used. The arrays are kept, and read-only.
    """

    def __init__(self, core: ReplayHandle) -> None:
        self._core = core

    @classmethod
    def load(cls, path: Path) -> "Replay":
        """Opens a .fpsr file. One that was never finished opens too: see `cut_short`."""
        return cls(ReplayHandle.load(path))

    @cached_property
    def scenario(self) -> Scenario:
        """The compiled scenario that the replay holds."""
        return Scenario._wrap(self._core.scenario())

    @property
    def ticks(self) -> int:
        """How many ticks were recorded."""
        return self._core.info("ticks")

    @property
    def start_tick(self) -> int:
        """The world's own tick when the recording began."""
        return self._core.info("start_tick")

    @property
    def final_hash(self) -> int:
        """The world's hash when the recording stopped."""
        return self._core.info("final_hash")

    @property
    def rules_revision(self) -> int:
        """The `RULES_REVISION` of the library that recorded it."""
        return self._core.info("rules_revision")

    @property
    def cut_short(self) -> bool:
        """Whether the file lacks its end, so that this is only the part that was written."""
        return bool(self._core.info("cut_short"))

    @property
    def has_track(self) -> bool:
        """Whether `track` and `events` were recorded."""
        return bool(self._core.info("has_track"))

    @cached_property
    def inputs(self) -> Rows:
        """Shape (ticks, players): row t is what each player applied from tick t to t + 1."""
        return _read_only(self._core.inputs())

    @cached_property
    def track(self) -> Rows:
        """Shape (ticks + 1, actor slots): row t holds each actor's pose as tick t left it."""
        return _read_only(self._core.track())

    @property
    def events(self) -> list[Event]:
        """Everything that happened, in order."""
        return list(self._events)

    @cached_property
    def _events(self) -> list[Event]:
        rows = self._core.events()
        ids = np.union1d(rows["actor"], rows["other"]).tolist()
        names = {actor: name for actor in ids if (name := self.actor_name(actor)) is not None}
        states, objects = EventNames(self._core.state_name), (None, *self._core.object_names())
        return [Event(row, names, states, objects) for row in rows]

    def actor_name(self, actor: int) -> str | None:
        """The name that goes with an id in `track`; None for an unknown one."""
        return self._core.actor_name(actor)

    def verify(self, scenario: Scenario | None = None) -> Verification:
        """Simulates the game again and compares every tick.

        With a `scenario`, it plays the recorded inputs on that one, which shows where a change
        to the scenario first makes a difference. A replay of another rules revision is judged by
        its track and keyframes, and any other by its hashes.
        """
        other = None if scenario is None else require(scenario, Scenario, "scenario")._core
        return to_verification(**self._core.verify(other))

    def diff(self, other: "Replay") -> Verification:
        """Where `other` first parts from this one, whose values are the expected ones."""
        return to_verification(**self._core.diff(require(other, Replay, "other")._core))

    def record_again(
        self, path: Path, scenario: Scenario | None = None, *, track: bool | None = None
    ) -> None:
        """Plays the recorded inputs and edits, on `scenario` if it is given, into a new replay.

        It keeps every tick, input and edit, even if the game ends sooner. By default it has a track
        if this one has. An existing file is replaced only once the new one is whole.
        """
        other = None if scenario is None else require(scenario, Scenario, "scenario")._core
        self._core.record_again(other, path, self.has_track if track is None else bool(track))

    def to_html(self, *, progress: Progress | None = None) -> str:
        """A page that shows it in 3D, and needs no other file and no network."""
        return make_page(self._core, self.scenario, progress)

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="600" srcdoc="{page}"></iframe>'
        )

    def worlds(self) -> Iterator[World]:
        """As `world_at` for each tick from 0, but far faster. It gives one World over and over."""
        yield from play_back(self._core, self.scenario)

    def world_at(self, tick: int) -> World:
        """A new World as that tick left it, which can play on from there.

        Raises ReplayError where today's rules do not lead to the recorded state.
        """
        return World._wrap(self._core.world_at(tick), self.scenario)

    def __repr__(self) -> str:
        remark = ", cut short" if self.cut_short else ""
        return f"<Replay of {self.scenario.name!r}, {self.ticks} ticks{remark}>"


def to_verification(ok: int, first_bad_tick: int, message: str, **details: str) -> Verification:
    known = {name: text for name, text in details.items() if text}
    return Verification(bool(ok), None if ok else first_bad_tick, message, **known)


def _read_only(rows: Rows) -> Rows:
    rows.flags.writeable = False
    return rows

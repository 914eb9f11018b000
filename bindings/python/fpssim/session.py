"""Rollback netcode. The caller carries the packets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from fpssim._checks import argument_error, require
from fpssim._core import SessionHandle
from fpssim.enums import SESSION_STATUS_BY_NUMBER, SessionStatus
from fpssim.events import Event
from fpssim.inputs import Input
from fpssim.replay import Verification, to_verification
from fpssim.world import World


@dataclass(frozen=True, slots=True)
class Peer:
    """The other end of a link. `ping` is in seconds, there and back.

    `late_ticks` counts those that the host has played without this guest's input.
    """

    peer: int
    player: int | None
    status: SessionStatus
    ping: float
    late_ticks: int
    desyncs: int


class Session:
    """One peer of a game that is played over a network.

    A host's game begins as `world` is now, and a guest takes its game from the host. `input_delay`,
    `max_prediction` (by default a second) and `timeout` (ten seconds) are in ticks. `after_tick` is
    called with the world whenever a tick has been played, or played again. It may edit the world,
    and must do the same on every peer. Any other edit is undone by the next `advance`.
    """

    def __init__(
        self,
        world: World,
        *,
        guest: bool = False,
        spectator: bool = False,
        player: int | None = None,
        input_delay: int = 0,
        max_prediction: int | None = None,
        timeout: int | None = None,
        min_players: int = 0,
        after_tick: Callable[[World], object] | None = None,
    ) -> None:
        self.world = require(world, World, "world")
        if after_tick is not None and not callable(after_tick):
            raise argument_error("after_tick", "a function", after_tick)
        self._after_tick = None if after_tick is None else partial(after_tick, world)
        options = {
            "guest": guest,
            "spectator": spectator,
            "use_player": player is not None,
            "player": player or 0,
            "input_delay": input_delay,
            "max_prediction": max_prediction or 0,
            "timeout": timeout or 0,
            "min_players": min_players,
        }
        self._core = SessionHandle.create(world._core, options)

    def advance(self, input: Input | None = None) -> list[Event]:
        """Brings the world to the present. Call it once for each tick of real time.

        It returns the events of ticks played for the first time, which may yet be undone.
        """
        self._core.advance(self.world._core, input, self._after_tick)
        return self._events(confirmed=False)

    @property
    def confirmed_events(self) -> list[Event]:
        """Those of the ticks that the last `advance` confirmed."""
        return self._events(confirmed=True)

    def _events(self, confirmed: bool) -> list[Event]:
        return self.world._wrap_rows(Event, self._core.events(self.world._core, confirmed))

    def packets(self) -> list[tuple[int, bytes]]:
        """Takes what is to be sent, each with the number of its peer. A guest's host is 0."""
        return self._core.packets()

    def receive(self, peer: int, packet: bytes | bytearray | memoryview) -> None:
        """Takes in a packet. `peer` is any number that stands for its sender.

        One that is damaged or impossible raises InputError, and the session goes on.
        """
        self._core.receive(peer, packet)

    def drop(self, peer: int) -> None:
        """Ends one guest's part."""
        self._core.drop(peer)

    def close(self) -> None:
        """Ends this peer's part. The next `packets` tell the others so."""
        self._core.close()

    def restore_confirmed(self) -> None:
        """Takes the world, and a recording of it, back to the confirmed state."""
        self._core.restore_confirmed(self.world._core)

    @property
    def status(self) -> SessionStatus:
        """Whether it is joining, waiting for players, playing or closed."""
        return SESSION_STATUS_BY_NUMBER[self._core.info()["status"]]

    @property
    def reason(self) -> str | None:
        """Why it is closed."""
        return str(self._core.info()["reason"]) or None

    @property
    def player(self) -> int | None:
        """Its own player's number, from 0."""
        return _player(self._core.info()["player"])

    @property
    def tick(self) -> int:
        """How far it has played, on guesses too, counted from the host's start."""
        return int(self._core.info()["tick"])

    @property
    def confirmed_tick(self) -> int:
        """Up to this tick the game can no longer change."""
        return int(self._core.info()["confirmed_tick"])

    @property
    def confirmed_hash(self) -> int:
        """The world's hash at `confirmed_tick`."""
        return int(self._core.info()["confirmed_hash"])

    @property
    def peers(self) -> list[Peer]:
        """A host's guests, or a guest's host."""
        return [_peer(**each) for each in self._core.peers()]

    @property
    def desyncs(self) -> int:
        """How often this guest has differed from the host."""
        return int(self._core.info()["desyncs"])

    @property
    def desync(self) -> Verification:
        """Where it last did, with the host's value as the expected one; `ok` if it never has."""
        return to_verification(**self._core.desync())

    def __repr__(self) -> str:
        return f"<Session at tick {self.tick}, {self.status}>"


def _player(number: int) -> int | None:
    return number if number >= 0 else None


def _peer(player: int, status: int, **rest: Any) -> Peer:
    return Peer(player=_player(player), status=SESSION_STATUS_BY_NUMBER[status], **rest)

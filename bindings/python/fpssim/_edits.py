"""Every edit as a method, for a World, a Batch and a vector environment."""

from collections.abc import Callable
from typing import Literal

from fpssim import _literals as literal
from fpssim._literals import call
from fpssim._types import Mask, NameOrId, Position, Team, Vector
from fpssim.errors import InputError

SpawnTeam = int | Literal["archetype"] | None


class Edits:
    """Each method writes a statement of the triggers' language, and gives it to `run`.

    Where there are many worlds, `mask` has a flag for each, and by default all are edited. If any
    of them refuses an edit, none changes.
    """

    __slots__ = ()

    def run(self, statement: str, *, mask: Mask = None) -> None:
        """Makes the edit that one statement describes, such as "actor('hero').keys += 1"."""
        raise NotImplementedError

    def set_variable(
        self,
        name: str,
        value: float,
        *,
        actor: NameOrId | None = None,
        team: Team | None = None,
        mask: Mask = None,
    ) -> None:
        """Sets a variable of the world, or of that actor or team."""
        if actor is not None and team is not None:
            raise InputError("a variable is an actor's or a team's; give only one of the two")
        variable = literal.word(name, "name")
        if actor is not None:
            variable = f"actor({literal.actor(actor)}).{variable}"
        if team is not None:
            variable = f"team({literal.team(team)}).{variable}"
        self.run(f"{variable} = {literal.number(value, 'value')}", mask=mask)

    # Actors, and objects where that means something

    def spawn(
        self,
        archetype: str,
        position: Position,
        *,
        name: str | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
        team: SpawnTeam = "archetype",
        mask: Mask = None,
    ) -> None:
        """Adds an actor, as `World.spawn` does. Its id may differ from world to world."""
        is_archetypes = isinstance(team, str) and team == "archetype"
        statement = call(
            "spawn",
            literal.name(archetype, "archetype"),
            literal.place(position, "position"),
            **_pose(yaw, pitch, velocity),
            name=_optional(literal.name, name, "name"),
            team=None if is_archetypes else _team_or_none(team),
        )
        self.run(statement, mask=mask)

    def teleport(
        self,
        actor: NameOrId,
        position: Position,
        *,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
        mask: Mask = None,
    ) -> None:
        """Places an actor, or moves a prop, a pickup or a zone."""
        place, pose = literal.place(position, "position"), _pose(yaw, pitch, velocity)
        self.run(call("teleport", literal.actor(actor), place, **pose), mask=mask)

    def damage(
        self, actor: NameOrId, amount: float, other: NameOrId | None = None, *, mask: Mask = None
    ) -> None:
        """A hit on an actor or a prop by `other`, or by nobody."""
        victim, attacker = literal.actor(actor), _optional(literal.actor, other, "other")
        self.run(
            call("damage", victim, literal.number(amount, "amount"), other=attacker), mask=mask
        )

    def remove(self, actor: NameOrId, *, mask: Mask = None) -> None:
        """Takes an actor or an object out for good, with no death and no score."""
        self.run(call("remove", literal.actor(actor)), mask=mask)

    def set(self, actor: NameOrId, parameter: str, value: object, *, mask: Mask = None) -> None:
        """Sets one of an actor's parameters, or the "health" that an actor or a prop has now."""
        key = literal.name(parameter, "parameter")
        written = literal.parameter_value(value, parameter)
        self.run(call("set", literal.actor(actor), key, written), mask=mask)

    def set_brain_state(self, actor: NameOrId, state: str, *, mask: Mask = None) -> None:
        """Puts an actor's brain into one of its states."""
        statement = call("set_brain_state", literal.actor(actor), literal.name(state, "state"))
        self.run(statement, mask=mask)

    def set_policy(self, actor: NameOrId, policy: str | None, *, mask: Mask = None) -> None:
        """Has one of the scenario's `policies` play an actor. With None, its brain does."""
        name = _optional(literal.name, policy, "policy") or "None"
        self.run(call("set_policy", literal.actor(actor), name), mask=mask)

    def heal(self, actor: NameOrId, amount: float, *, mask: Mask = None) -> None:
        """Adds health, up to the actor's maximum."""
        self.run(call("heal", literal.actor(actor), literal.number(amount, "amount")), mask=mask)

    def give(self, actor: NameOrId, weapon: str, *, mask: Mask = None) -> None:
        """Puts a built-in weapon, or a weapon pickup's, loaded into an actor's hand."""
        self.run(call("give", literal.actor(actor), literal.name(weapon, "weapon")), mask=mask)

    def push(self, actor: NameOrId, velocity: Vector, *, mask: Mask = None) -> None:
        """Adds to an actor's or a prop's velocity."""
        change = literal.vector(velocity, "velocity")
        self.run(call("push", literal.actor(actor), change), mask=mask)

    def respawn(self, actor: NameOrId, *, mask: Mask = None) -> None:
        """Gives an actor, dead or living, a new life at once."""
        self.run(call("respawn", literal.actor(actor)), mask=mask)

    def set_team(self, actor: NameOrId, team: Team | None, *, mask: Mask = None) -> None:
        """Moves an actor to a team. None makes it a team of one."""
        self.run(call("set_team", literal.actor(actor), _team_or_none(team)), mask=mask)

    def order(
        self,
        actor: NameOrId,
        action: Literal["go_to", "follow", "attack", "hold"] | None,
        target: NameOrId | Vector | None = None,
        *,
        mask: Mask = None,
    ) -> None:
        """Overrules the states of an actor's brain, until `action` is None.

        "go_to" and "hold" take a point, and "follow" and "attack" an actor.
        """
        arguments = [literal.actor(actor), _optional(literal.name, action, "action") or "None"]
        if target is not None:
            arguments.append(literal.actor_or_place(target, "target"))
        self.run(call("order", *arguments), mask=mask)

    # The game

    def add_score(self, team: Team, points: int, *, mask: Mask = None) -> None:
        """Adds points, which may be negative. An actor's name stands for its team."""
        self.run(call("add_score", literal.team(team), literal.whole(points, "points")), mask=mask)

    def end(self, winner: Team | None = None, *, mask: Mask = None) -> None:
        """Ends the game, or its round, on the next tick. With no winner it is a draw."""
        self.run(call("end", winner=_optional(literal.team, winner, "winner")), mask=mask)

    def signal(
        self, name: str, actor: NameOrId | None = None, amount: float = 0, *, mask: Mask = None
    ) -> None:
        """Makes a `signal` event on the next tick, which triggers can act on."""
        statement = call(
            "signal",
            literal.name(name, "name"),
            actor=_optional(literal.actor, actor, "actor"),
            amount=literal.number(amount, "amount"),
        )
        self.run(statement, mask=mask)

    # Objects

    def open(self, platform: str, *, mask: Mask = None) -> None:
        """Sends a platform to its last waypoint, to stay."""
        self.run(call("open", literal.name(platform, "platform")), mask=mask)

    def close(self, platform: str, *, mask: Mask = None) -> None:
        """Sends a platform home."""
        self.run(call("close", literal.name(platform, "platform")), mask=mask)

    def move_platform(
        self, platform: str, position: Position, seconds: float = 0, *, mask: Mask = None
    ) -> None:
        """Drives a platform to that position, evenly over `seconds` or in the next tick."""
        name, place = literal.name(platform, "platform"), literal.place(position, "position")
        self.run(call("move_platform", name, place, literal.number(seconds, "seconds")), mask=mask)

    def enable(self, name: str, *, mask: Mask = None) -> None:
        """Brings back an object that is disabled, destroyed or taken."""
        self.run(call("enable", literal.name(name, "name")), mask=mask)

    def disable(self, name: str, *, mask: Mask = None) -> None:
        """Makes an object do nothing, block nothing and be unseen."""
        self.run(call("disable", literal.name(name, "name")), mask=mask)

    def spawn_object(self, like: str, position: Position, *, mask: Mask = None) -> None:
        """Puts out one of the `copies` of a prop, a pickup or a zone."""
        place = literal.place(position, "position")
        self.run(call("spawn_object", literal.name(like, "like"), place), mask=mask)


def _optional(write: Callable[[object, str], str], value: object, what: str) -> str | None:
    return None if value is None else write(value, what)


def _team_or_none(team: object) -> str:
    return "None" if team is None else literal.team(team)


def _pose(yaw: object, pitch: object, velocity: object) -> dict[str, str | None]:
    return {
        "yaw": _optional(literal.number, yaw, "yaw"),
        "pitch": _optional(literal.number, pitch, "pitch"),
        "velocity": _optional(literal.vector, velocity, "velocity"),
    }

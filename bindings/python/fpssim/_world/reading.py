"""What a World tells of itself."""

from fpssim._checks import argument_error
from fpssim._types import Floats, NameOrId, Rows, Team
from fpssim._world.base import WorldBase
from fpssim.actor import Actor
from fpssim.enums import (
    ACTOR_SCOPE,
    DRAW_KIND_BY_FLAG,
    END_REASON_BY_NUMBER,
    STATUS_BY_NUMBER,
    TEAM_SCOPE,
    WORLD_SCOPE,
    DrawKind,
    EndReason,
    ObjectKind,
    Status,
)
from fpssim.objects import Drawing, Object
from fpssim.readings import Effect, Hud, PowerUp, Projectile
from fpssim.scenario import Scenario


class WorldReading(WorldBase):
    """Each reading is a copy, which later steps leave alone."""

    __slots__ = ()

    def hash(self) -> int:
        """64 bits that cover all that the future depends on, except the scenario."""
        return self._core.hash()

    @property
    def scenario(self) -> Scenario:
        """The scenario that it plays."""
        return self._scenario

    @property
    def seed(self) -> int:
        """The seed in use, folded to 64 bits."""
        return self._core.info("seed")

    @property
    def level(self) -> int:
        """The index of the level in use."""
        return self._core.info("level")

    @property
    def tick(self) -> int:
        """How many ticks have finished."""
        return self._core.info("tick")

    @property
    def time(self) -> float:
        """Simulated seconds."""
        return self._core.info("time")

    @property
    def status(self) -> Status:
        """playing, won, lost or draw, as the first player's team sees it."""
        return STATUS_BY_NUMBER[self._core.info("status")]

    @property
    def end_reason(self) -> EndReason | None:
        """Why the game ended; None while it is playing."""
        return END_REASON_BY_NUMBER.get(self._core.info("end_reason"))

    @property
    def winner(self) -> int | str | None:
        """The team that won, if any. A team of one goes by its actor's name."""
        return self._core.winner()

    @property
    def scores(self) -> dict[int | str, int]:
        """Each team's score. A team of one goes by its actor's name."""
        return self._core.scores()

    @property
    def round(self) -> int:
        """The round that is being played, from 1."""
        return self._core.info("round")

    @property
    def rounds_won(self) -> dict[int | str, int]:
        """How many rounds each team has won, in the form of `scores`."""
        return self._core.rounds_won()

    @property
    def variables(self) -> dict[str, float]:
        """The world's own variables by name. To change one, use `set_variable`."""
        return self._scenario._variables(WORLD_SCOPE, self._core.variables())

    def team_variables(self, team: Team) -> dict[str, float]:
        """A team's variables by name. An actor's name stands for its team."""
        return self._scenario._variables(TEAM_SCOPE, self._core.team_variables(team))

    def evaluate(self, expression: str) -> float:
        """The value of an expression of the triggers' language. True is 1 and false is 0."""
        return self._core.evaluate(expression)

    @property
    def user_bytes(self) -> bytes:
        """The host's own part of the state, of `capacity.user_bytes`. It starts as zeros."""
        return self._core.user_bytes()

    def actor(self, actor: NameOrId) -> Actor:
        """A copy of one actor as it is now. One listed in the scenario is readable after death."""
        return self._to_actor(*self._core.actor(actor))

    @property
    def actors(self) -> list[Actor]:
        """The living actors, in id order."""
        return [self._to_actor(*each) for each in self._core.actors(False)]

    @property
    def all_actors(self) -> list[Actor]:
        """Every actor that can be read, the dead included, in id order."""
        return [self._to_actor(*each) for each in self._core.actors(True)]

    def _to_actor(
        self, named: tuple[Rows, dict[int, str]], route: Floats, values: list[float]
    ) -> Actor:
        rows, names = named
        variables = self._scenario._variables(ACTOR_SCOPE, values)
        return Actor(rows[0], names, self._scenario._event_names, route, variables)

    @property
    def projectiles(self) -> list[Projectile]:
        """The shots in flight."""
        return self._wrap_rows(Projectile, self._core.projectiles())

    @property
    def power_ups(self) -> list[PowerUp]:
        """Those that actors have now."""
        return self._wrap_rows(PowerUp, self._core.power_ups())

    @property
    def effects(self) -> list[Effect]:
        """Muzzle flashes and marks, oldest first."""
        return self._wrap_rows(Effect, self._core.effects())

    def hud(self, actor: NameOrId) -> Hud:
        """What the actor's display would show."""
        return self._wrap_rows(Hud, self._core.hud(actor))[0]

    @property
    def objects(self) -> dict[str, Object]:
        """Every prop, platform, zone, pickup, spawner and flag by name, inactive ones included."""
        found = self._wrap_rows(Object, self._core.named_objects())
        return {str(each.name): each for each in found}

    @property
    def props(self) -> list[Object]:
        """The props that have not been destroyed."""
        return self._active(ObjectKind.PROP)

    @property
    def platforms(self) -> list[Object]:
        """The lifts, doors and moving floors."""
        return self._active(ObjectKind.PLATFORM)

    @property
    def pickups(self) -> list[Object]:
        """The pickups that are there to be taken."""
        return self._active(ObjectKind.PICKUP)

    @property
    def zones(self) -> list[Object]:
        """The zones that are enabled; of control zones, those that are live."""
        return self._active(ObjectKind.ZONE)

    @property
    def flags(self) -> list[Object]:
        """The flags, wherever they are."""
        return self._active(ObjectKind.FLAG)

    def _active(self, kind: ObjectKind) -> list[Object]:
        return [each for each in self.objects.values() if each.kind is kind and each.active]

    def debug_draw(self, *kinds: str) -> list[Drawing]:
        """Lines, points and spheres of the given `DrawKind`s; by default of all."""
        for kind in kinds:
            if kind not in list(DrawKind):
                raise argument_error("a kind of drawing", f"one of {', '.join(DrawKind)}", kind)
        flags = sum(flag for flag, kind in DRAW_KIND_BY_FLAG.items() if kind in kinds or not kinds)
        return self._wrap_rows(Drawing, self._core.debug_draw(flags))

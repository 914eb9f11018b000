"""Who plays a player when the caller does not: the bot at some skill, or a Policy."""

from collections.abc import Iterable
from numbers import Real
from typing import TypeAlias

from fpssim._checks import argument_error
from fpssim._types import Mask
from fpssim.batch import Batch
from fpssim.errors import InputError
from fpssim.policy import Policy
from fpssim.scenario import Scenario

Pilot: TypeAlias = float | Policy


def to_pilot(value: object, what: str, others: str) -> Pilot:
    """`others` says what else the caller takes, for the error."""
    if isinstance(value, Policy):
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= 1:
        return float(value)
    raise argument_error(what, f"a skill from 0 to 1, a Policy, {others}", value)


def with_policies(
    scenario: Scenario, wanted: Iterable[object], unwanted: Iterable[Policy] = ()
) -> Scenario:
    """The scenario, holding those of `wanted` that are policies."""
    changes: dict[str, Policy | None] = {f"policies.{each._name}": None for each in unwanted}
    changes |= {f"policies.{each._name}": each for each in wanted if isinstance(each, Policy)}
    return scenario.replace(changes) if changes else scenario


def seat(batch: Batch, player: str, pilot: Pilot, mask: Mask = None) -> None:
    """Until those worlds are reset. The batch's scenario must come from `with_policies`."""
    if isinstance(pilot, Policy):
        batch.set_policy(player, pilot._name, mask=mask)
        return
    try:
        batch.set(player, "brain.skill", pilot, mask=mask)
    except InputError:
        raise InputError(f'"{player}" has no brain to play at a skill; give it "bot"') from None
    batch.set_policy(player, None, mask=mask)

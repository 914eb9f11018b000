"""The items of Quake maps. Expected values are the game's, in its units."""

from collections import Counter

import pytest

from levels.quake_files import block, thing
from support import of_kind


def test_items_of_a_team_come_one_at_a_time_and_by_lot(play):
    items = [thing("item_health", origin=f"{32 * x} 0 9", team="t", wait=0.2) for x in (4, 8, 12)]
    world = play(*items)
    places = Counter()
    for _ in range(90):
        (pickup,) = world.pickups
        places[pickup.position[0]] += 1
        world.damage("hero", 1)
        world.teleport("hero", pickup.position)
        assert of_kind(world.step(), "pickup")
        world.teleport("hero", (0, 0, 0))
        world.step(ticks=10)
        assert not world.pickups
        world.step(ticks=3)
    assert set(places) == {4, 8, 12}
    assert min(places.values()) >= 18


def test_an_item_rests_on_a_mover_and_goes_with_it(play):
    slab = thing("func_bobbing", block((96, -64, 192), (224, 64, 208)), height=100, spawnflags=2)
    world = play(thing("item_health", origin="128 0 250"), slab)
    assert world.pickups[0].position * 32 == pytest.approx([128, 0, 208])
    world.step(ticks=60)
    assert world.pickups[0].position * 32 == pytest.approx([128, 100, 208], abs=0.1)

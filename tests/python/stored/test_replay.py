import dataclasses
import signal

import numpy as np
import pytest

from fpssim import Input, InputError, Replay, ReplayError, World
from support import box, busy_input, fight_definition, hashes_of, of_kind, run_python, scenario_of

TICKS = 300


@dataclasses.dataclass
class Game:
    path: object
    hashes: list
    positions: list
    events: list


@pytest.fixture(scope="module")
def game(fight, tmp_path_factory):
    world = World(fight, seed=1)
    path = tmp_path_factory.mktemp("replay") / "fight.fpsr"
    game = Game(path, [world.hash()], [world.actor("hero").position], [])
    with world.record(path):
        for tick in range(TICKS):
            game.events += world.step(busy_input(tick))
            game.hashes.append(world.hash())
            game.positions.append(world.actor("hero").position)
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.fpsr"


def test_a_replay_holds_the_game(game, fight):
    replay = Replay.load(game.path)
    assert (replay.ticks, replay.final_hash, replay.cut_short) == (TICKS, game.hashes[-1], False)
    assert replay.scenario == fight
    assert repr(replay) == "<Replay of 'fight', 300 ticks>"
    assert replay.inputs.shape == (TICKS, fight.players)
    assert [Input.from_row(row) for row in replay.inputs[:, 0]] == list(
        map(busy_input, range(TICKS))
    )
    assert np.array_equal(replay.track["position"][:, 0], game.positions)
    assert {"shot", "hit", "state", "land"} <= {event.kind for event in game.events}
    assert replay.events == game.events
    assert repr(replay.events) == repr(game.events)


def test_the_kept_arrays_cannot_be_spoiled(game):
    with pytest.raises(ValueError, match="read-only"):
        Replay.load(game.path).inputs["forward"] = 0


def test_recording_changes_nothing(game, fight):
    assert hashes_of(World(fight, seed=1), TICKS, busy_input) == game.hashes[1:]


def test_verify(game, fight):
    replay = Replay.load(game.path)
    for result in (replay.verify(), replay.verify(fight)):
        assert (bool(result), result.ok, result.first_bad_tick) == (True, True, None)
    with pytest.raises(InputError, match="scenario"):
        replay.verify("fight.json")


def test_verify_finds_the_tick_at_which_a_change_shows(duel, path):
    world = World(duel)
    with world.record(path):
        world.step(ticks=20)
        world.step(Input(fire=True), ticks=5)
    result = Replay.load(path).verify(duel.replace({"archetypes.player.weapon.damage": 2}))
    assert (bool(result), result.first_bad_tick) == (False, 21)
    assert "21" in result.message


@pytest.mark.parametrize("tick", [0, 1, 137, TICKS])
def test_world_at_plays_on(game, tick):
    world = Replay.load(game.path).world_at(tick)
    assert [world.hash(), *hashes_of(world, TICKS - tick, busy_input)] == game.hashes[tick:]


@pytest.mark.parametrize("tick", [-1, TICKS + 1, 0.5])
def test_world_at_refuses_a_tick_that_is_not_there(game, tick):
    with pytest.raises(InputError, match="tick"):
        Replay.load(game.path).world_at(tick)


def test_a_recording_can_begin_in_mid_game(fight, path):
    world = World(fight)
    world.step(ticks=40)
    world.record(path, track=False)
    world.step(ticks=25)
    assert world.recording
    assert not world.clone().recording
    world.stop_recording()
    replay = Replay.load(path)
    assert (replay.start_tick, replay.ticks, replay.has_track) == (40, 25, False)
    assert replay.world_at(5).tick == 45
    assert replay.verify()


@pytest.mark.parametrize("abandoned_ticks", [10, 3000])
def test_restoring_rewinds_the_recording(game, fight, path, abandoned_ticks):
    world = World(fight, seed=1)
    with world.record(path):
        hashes_of(world, 100, busy_input)
        snapshot = world.snapshot()
        world.damage("hero", 1)
        world.step(Input(right=1), ticks=abandoned_ticks)
        world.restore(snapshot)
        hashes_of(world, TICKS - 100, busy_input)
    replay = Replay.load(path)
    assert (replay.ticks, replay.final_hash) == (TICKS, game.hashes[-1])
    assert replay.events == game.events
    assert replay.verify()


def test_edits_and_inputs_for_enemies_are_recorded(fight, path):
    edits = [
        lambda world: world.spawn("robot", "random", name="late"),
        lambda world: world.step({"late": Input(forward=1, jump=True)}),
        lambda world: world.teleport("hero", (-10, 5, 1), yaw=45),
        lambda world: world.damage("hunter.0", 2, "hero"),
        lambda world: world.set("hero", "movement.walk_speed", 6),
        lambda world: world.set_brain_state("hunter.1", "attack"),
        lambda world: world.remove("late"),
        lambda world: world.reseed(8),
        lambda world: world.reset(seed=9),
    ]
    world = World(fight)
    with world.record(path):
        for edit in edits:
            edit(world)
            world.step(ticks=10)
        world.damage("hero", 1)
    replay = Replay.load(path)
    assert replay.verify().ok
    assert replay.world_at(replay.ticks).hash() == world.hash()
    assert "late" in [event.actor for event in of_kind(replay.events, "spawn")]


def test_record_again_keeps_what_has_no_effect_this_time(duel, path):
    world = World(duel)
    with world.record(path):
        for tick in range(300):
            world.step(Input(fire=tick == 30, right=0.2 * (tick > 40)))
        world.damage("guard", 1)
    original = Replay.load(path)
    inputs, final_hash = original.inputs, original.final_hash
    original.record_again(path, duel.replace({"archetypes.player.weapon.damage": 10}))
    shortened = Replay.load(path)
    assert shortened.verify().ok
    assert (shortened.world_at(300).tick, shortened.world_at(300).status) == (31, "won")
    assert [event.kind for event in shortened.events][-2:] == ["death", "end"]
    assert np.array_equal(shortened.inputs, inputs)
    shortened.record_again(path, duel)
    assert Replay.load(path).final_hash == final_hash


def test_a_difference_in_an_object_gives_its_name(path):
    door = box((3, 3, 0), (4, 4, 2)) | {"name": "door", "waypoints": [[0, 0, 2]]}
    scenario = scenario_of(platforms=[door])
    world = World(scenario)
    with world.record(path):
        world.step(ticks=5)
    result = Replay.load(path).verify(scenario.replace({"platforms.door.speed": 1}))
    assert 'platform "door" has offset' in result.message
    assert (result.actor, result.field) == ("door", "platform.offset")


def test_an_exception_still_finishes_the_file(duel, path):
    world = World(duel)
    recording = world.record(path)
    world.step(ticks=5)
    with pytest.raises(InputError), recording:
        world.actor("nobody")
    assert (Replay.load(path).ticks, Replay.load(path).cut_short) == (5, False)


def test_a_missing_folder_is_an_error_at_once(duel, tmp_path):
    world = World(duel)
    with pytest.raises(ReplayError, match="run.fpsr"):
        world.record(tmp_path / "absent" / "run.fpsr")
    assert not world.recording


def test_a_killed_writer_leaves_a_file_that_opens(path):
    endless = fight_definition() | {"rules": {"mode": "sandbox"}}
    program = f"""if True:
        import os, signal, fpssim
        world = fpssim.World(fpssim.Scenario({endless}))
        world.record({str(path)!r})
        world.step(ticks=10_001)
        os.kill(os.getpid(), signal.SIGKILL)
    """
    assert run_python("-c", program).returncode == -signal.SIGKILL
    replay = Replay.load(path)
    assert replay.cut_short
    assert 0 < replay.ticks <= 10_001
    assert "cut short" in repr(replay)
    assert replay.verify().ok


def passes_for_whole(path, content):
    path.write_bytes(content)
    try:
        replay = Replay.load(path)
        return replay.verify().ok and not replay.cut_short and replay.events and replay.track.size
    except ReplayError:
        return False


def test_no_truncated_or_damaged_file_passes_for_whole(game, path):
    whole = game.path.read_bytes()
    assert passes_for_whole(path, whole)
    for at in [*range(24), *np.linspace(24, len(whole) - 1, 60, dtype=int)]:
        assert not passes_for_whole(path, whole[:at]), at
        assert not passes_for_whole(path, whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]), at


def test_other_files_are_refused(duel, path):
    with pytest.raises(ReplayError, match="run.fpsr"):
        Replay.load(path)
    duel.save(path)
    with pytest.raises(ReplayError, match="run.fpsr"):
        Replay.load(path)

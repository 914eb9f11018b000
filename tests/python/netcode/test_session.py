import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, InputError
from support import actor, scenario_of

from .network import Network, four_players, pressed


@pytest.fixture(scope="module")
def scenario():
    return four_players()


def started(scenario, peers=4, host=None, guest=None, **conditions):
    network = Network(scenario, **conditions)
    network.add(0, min_players=peers, **(host or {}))
    for peer in range(1, peers):
        network.add(peer, player=peer, **(guest or {}))
    while any(session.tick < 30 for session in network.sessions.values()):
        network.run(1, lambda peer, frame: None)
        assert network.now < 400
    return network


def summary(events):
    return [(event.tick, event.kind, event.actor, event.other) for event in events]


def test_four_peers_agree_and_keep_time(scenario):
    network = started(scenario)
    network.run(600)
    host, *guests = network.sessions.values()
    for guest in guests:
        assert (guest.status, guest.desyncs) == ("playing", 0)
        assert guest.desync.ok
        assert abs(guest.tick - host.tick) <= 3
        assert 12 <= guest.tick - guest.confirmed_tick <= 35
        assert guest.world.tick == guest.tick
        assert guest.peers[0].ping == approx(0.3, abs=0.05)
        seen = summary(network.confirmed_events[guest.player])
        assert len(seen) > 100
        assert seen == summary(network.confirmed_events[0])[: len(seen)]
    assert sorted((each.peer, each.player, each.late_ticks) for each in host.peers) == [
        (peer, peer, 0) for peer in (1, 2, 3)
    ]


@pytest.mark.parametrize("peer", [0, 1])
@pytest.mark.parametrize("delay", [0, 3])
def test_an_input_takes_effect_after_the_delay(scenario, peer, delay):
    options = {"input_delay": delay}
    network = started(scenario, 2, options, options, jitter=0, loss=0)
    network.run(60, lambda peer, frame: None)
    due = network.sessions[peer].tick + 1 + delay
    network.run(1, lambda who, frame: Input(jump=who == peer))
    network.run(delay, lambda who, frame: None)
    assert (due, "jump", f"p{peer}", None) in summary(network.new_events[peer])
    network.run(40, lambda who, frame: None)
    for events in network.confirmed_events.values():
        assert [event.tick for event in events if event.kind == "jump"] == [due]


def test_every_degree_of_a_turn_is_spent_once_though_the_guest_stalls(scenario):
    network = started(scenario, 2)
    for _ in range(5):
        network.run(20, lambda peer, frame: Input(turn_left=peer))
        network.frozen = {1}
        network.run(6, lambda peer, frame: None)
        network.frozen = set()
    network.run(90, lambda peer, frame: None)
    assert network.sessions[0].world.actor("p1").yaw == approx(100)


def test_a_late_guest_takes_over_from_the_brain():
    bots = [actor(f"p{n}", "bot", (8 * n, 0, 0), team=0) for n in range(2)]
    network = Network(scenario_of(*bots))
    host = network.add(0)
    network.run(200)
    assert host.confirmed_tick == 200
    assert host.world.actor("p1").position[:2] != approx((8, 0), abs=1)
    guest = network.add(7)
    assert (guest.status, guest.player) == ("joining", None)
    network.run(250, lambda peer, frame: Input(aim=(33, 0)))
    assert (guest.status, guest.player) == ("playing", 1)
    assert host.world.actor("p1").yaw == 33
    assert guest.world.seed == host.world.seed


def test_a_spectator_sees_only_confirmed_ticks(scenario):
    network = started(scenario, 2)
    network.run(50)
    watcher = network.add(9, spectator=True)
    network.run(150)
    for _ in range(100):
        network.run(1)
        assert watcher.world.hash() == watcher.confirmed_hash
    assert watcher.player is None
    assert 0 < network.sessions[0].tick - watcher.tick < 70
    assert summary(network.new_events[9]) == summary(network.confirmed_events[9])


def test_a_host_that_only_relays(scenario):
    network = Network(scenario)
    host = network.add(0, spectator=True, min_players=2)
    first = network.add(1)
    network.run(120)
    assert (host.status, host.tick, first.status, first.player) == ("waiting", 0, "waiting", 0)
    network.add(2)
    network.run(200)
    assert first.confirmed_tick > 50


@pytest.mark.parametrize("culprit", [0, 2])
def test_a_planted_desync_is_named_and_mended(scenario, culprit):
    def plant(world):
        if world.tick == 100:
            world.set("p3", "health", 2.5)

    network = Network(scenario)
    for peer in range(3):
        network.add(peer, min_players=3, after_tick=plant if peer == culprit else None)
    network.run(400, lambda peer, frame: Input(turn_left=1))
    host, innocent, guest = network.sessions.values()
    report = guest.desync
    assert (report.ok, report.first_bad_tick) == (False, 100)
    assert (report.actor, report.field) == ("p3", "health")
    assert (report.expected, report.actual) == (("2.5", "3") if culprit == 0 else ("3", "2.5"))
    assert (guest.desyncs, innocent.desyncs) == (1, culprit == 0)
    assert {each.peer: each.desyncs for each in host.peers}[2] == 1
    assert guest.confirmed_tick > 250


def test_a_rule_of_the_callers_runs_on_every_peer_and_can_start_the_next_game(scenario):
    def rule(world):
        if world.tick == 70:
            world.reset()

    options = {"after_tick": rule}
    network = started(scenario, 2, options, options)
    network.run(200)
    for session in network.sessions.values():
        assert (session.desyncs, session.world.tick) == (0, session.tick % 70)


def test_the_game_goes_on_without_a_silent_guest_who_may_come_back(scenario):
    network = started(scenario, 3)
    host, guest, absent = network.sessions.values()
    network.frozen = {2}
    before = host.tick
    network.run(200)
    assert host.tick == before + 200
    assert abs(guest.tick - host.tick) <= 3
    network.frozen = set()
    network.run(150, lambda peer, frame: Input(aim=(10 * peer, 0)))
    assert abs(absent.tick - host.tick) <= 3
    assert host.world.actor("p2").yaw == 20
    assert 190 < {each.peer: each.late_ticks for each in host.peers}[2] < 280


def test_a_guest_that_times_out_is_told_and_its_player_is_free(scenario):
    network = started(scenario, 2, {"timeout": 120})
    network.frozen = {1}
    network.run(170)
    assert network.sessions[0].peers == []
    network.frozen = set()
    network.run(40)
    assert network.sessions[1].status == "closed"
    assert "dropped" in network.sessions[1].reason
    again = network.add(1, player=1)
    network.run(200)
    assert (again.status, again.player) == ("playing", 1)


def test_leaving_dropping_and_closing(scenario):
    network = started(scenario)
    host, leaver, dropped, last = network.sessions.values()
    leaver.close()
    host.drop(2)
    network.run(30)
    assert [each.peer for each in host.peers] == [3]
    assert "dropped" in dropped.reason
    host.close()
    network.run(30)
    assert "host has closed" in last.reason
    assert last.world.hash() == last.confirmed_hash


def test_a_guest_stops_guessing_and_then_gives_up_on_a_silent_host(scenario):
    network = started(scenario, 2, guest={"max_prediction": 40, "timeout": 100})
    guest = network.sessions[1]
    network.frozen = {0}
    network.run(90)
    assert guest.tick == guest.confirmed_tick + 40
    network.run(30)
    assert "timeout" in guest.reason


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"player": 0}, "no such player free"), ({"gravity": 3}, "another scenario")],
)
def test_a_guest_is_told_why_it_cannot_join(scenario, options, reason):
    network = Network(scenario)
    network.add(0)
    if "gravity" in options:
        options = {"world": fpssim.World(scenario.replace({"rules.gravity": 3}))}
    guest = network.add(1, **options)
    network.run(40)
    assert reason in guest.reason


def test_a_recording_holds_the_confirmed_game(scenario, tmp_path):
    network = started(scenario, 2)
    guest = network.sessions[1]
    guest.restore_confirmed()
    start = guest.confirmed_tick
    with guest.world.record(tmp_path / "game.fpsr"):
        network.run(600)
        guest.restore_confirmed()
    replay = fpssim.Replay.load(tmp_path / "game.fpsr")
    assert replay.verify().ok
    assert (replay.ticks, replay.final_hash) == (guest.confirmed_tick - start, guest.confirmed_hash)
    confirmed = [each for each in summary(network.confirmed_events[1]) if each[0] > start]
    assert summary(replay.events) == confirmed


def test_a_large_state_arrives():
    scenario = four_players(capacity={"user_bytes": 300_000})
    world = fpssim.World(scenario)
    world.set_user_bytes(np.random.default_rng(0).bytes(300_000))
    network = Network(scenario, delay=3, jitter=1)
    network.add(0, world, min_players=2)
    guest = network.add(1)
    while guest.status == "joining":
        network.run(1)
        assert network.now < 500
    assert guest.world.user_bytes == world.user_bytes


def test_a_damaged_packet_is_refused_and_changes_nothing(scenario):
    network = started(scenario, 2)
    host, guest = network.sessions.values()
    guest.advance(pressed(1, 0))
    _, packet = guest.packets()[0]
    for bad in (b"", packet[:-1], packet + b"\0", bytes([packet[0] ^ 1]) + packet[1:], b"x" * 5000):
        with pytest.raises(InputError, match="packet: "):
            host.receive(1, bad)
    network.run(60)
    assert (guest.status, guest.desyncs) == ("playing", 0)


def test_a_guest_cannot_play_for_another(scenario):
    ours, theirs = started(scenario, 2, loss=0), Network(scenario, loss=0)
    theirs.add(0, min_players=2)
    forger = theirs.add(1, player=2)
    while forger.tick < 10:
        theirs.run(1)
    forger.advance(Input(fire=True))
    with pytest.raises(InputError, match="another's player"):
        ours.sessions[0].receive(1, forger.packets()[0][1])


def test_an_exception_in_after_tick_comes_out_of_advance(scenario):
    session = fpssim.Session(fpssim.World(scenario), after_tick=lambda world: session.close())
    with pytest.raises(InputError, match="in use"):
        session.advance()
    assert session.status == "playing"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": 4}, "player is 4; expected at most 3"),
        ({"min_players": 5}, "min_players is 5"),
        ({"input_delay": -1}, "input_delay must be"),
        ({"player": 1, "spectator": True}, "a spectator has no player"),
    ],
)
def test_bad_options(scenario, options, message):
    with pytest.raises(InputError, match=message):
        fpssim.Session(fpssim.World(scenario), **options)

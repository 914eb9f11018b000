"""Sessions on a seeded, simulated network."""

import random

import fpssim
from fpssim import Input
from support import actor, scenario_of


def four_players(**keys):
    def player(number):
        place = (4 * number - 6, 0, 0)
        health = {"max": 3, "respawn_delay": 0.5}
        return actor(f"p{number}", "player", place, team=number, health=health, weapon="rifle")

    return scenario_of(*map(player, range(4)), **keys)


def pressed(peer, frame):
    draw = random.Random(1000 * peer + frame // 7)
    return Input(
        forward=draw.choice([1, 0, -1]),
        right=draw.uniform(-1, 1),
        turn_left=draw.uniform(-5, 5) + frame % 3,
        jump=draw.random() < 0.2,
        fire=draw.random() < 0.5,
    )


class Network:
    """Peer 0 is the host. Times are in ticks."""

    def __init__(self, scenario, delay=9, jitter=3, loss=0.1, duplicates=0.05, seed=0):
        self.scenario = scenario
        self.delay, self.jitter, self.loss, self.duplicates = delay, jitter, loss, duplicates
        self.draw = random.Random(seed)
        self.sessions = {}
        self.in_flight = []
        self.now = 0
        self.frozen = set()
        self.hashes = {}
        self.confirmed_events = {}
        self.new_events = {}

    def add(self, peer, world=None, **options):
        world = world or fpssim.World(self.scenario, seed=peer)
        self.confirmed_events[peer], self.new_events[peer] = [], []
        self.sessions[peer] = fpssim.Session(world, guest=peer != 0, **options)
        return self.sessions[peer]

    def send(self, source):
        for target, packet in self.sessions[source].packets():
            copies = (self.draw.random() >= self.loss) * (
                1 + (self.draw.random() < self.duplicates)
            )
            for _ in range(copies):
                due = self.now + self.delay + self.draw.randint(-self.jitter, self.jitter)
                self.in_flight.append((due, source, target, packet))

    def run(self, frames, inputs=pressed):
        """Checks that all agree on every tick that they confirm."""
        for _ in range(frames):
            self.now += 1
            arrived = [each for each in self.in_flight if each[0] <= self.now]
            self.in_flight = [each for each in self.in_flight if each[0] > self.now]
            for _, source, target, packet in arrived:
                self.sessions[target].receive(source, packet)
            for peer, session in self.sessions.items():
                if peer in self.frozen:
                    continue
                self.new_events[peer] += session.advance(inputs(peer, self.now))
                self.confirmed_events[peer] += session.confirmed_events
                self.send(peer)
                if known := session.confirmed_hash:
                    assert self.hashes.setdefault(session.confirmed_tick, known) == known

"""Python threads and Ctrl-C. Each program would run for hours unless it were interrupted."""

import json
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from fpssim import World
from support import fight_definition, run_python

SUBJECTS = {
    "world": ("fpssim.World(scenario)", "subject.tick"),
    "batch": ("fpssim.Batch(scenario, 16, threads=2, events=False)", "subject.ticks.min()"),
}

PREAMBLE = """
import os, signal, threading, time
import fpssim
signal.signal(signal.SIGINT, signal.default_int_handler)
scenario = fpssim.Scenario({definition})
subject = {make}

def ticks():
    return {ticks}

def step_endlessly():
    while True:
        try:
            subject.step(ticks=2**32 - 1)
        except fpssim.InputError:
            pass  # the other thread was reading

def wait_until_refused():
    while True:
        try:
            ticks()
        except fpssim.InputError as error:
            return str(error)
        time.sleep(0.01)
"""


@pytest.fixture(params=SUBJECTS)
def run_program(request):
    make, ticks = SUBJECTS[request.param]
    endless = fight_definition() | {"rules": {"mode": "sandbox"}}
    preamble = PREAMBLE.format(definition=endless, make=make, ticks=ticks)
    return lambda program: run_python("-c", preamble + textwrap.dedent(program))


def test_a_second_thread_is_refused_and_the_process_can_exit_in_mid_step(run_program):
    result = run_program("""
        threading.Thread(target=step_endlessly, daemon=True).start()
        print(wait_until_refused())
    """)
    assert (result.returncode, result.stderr) == (0, "")
    assert "another thread" in result.stdout


def test_ctrl_c_interrupts_a_long_step(run_program):
    result = run_program("""
        def press_ctrl_c():
            wait_until_refused()
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=press_ctrl_c).start()
        try:
            step_endlessly()
        except KeyboardInterrupt:
            before = ticks()
            subject.step()
            print(before > 0, ticks() - before)
    """)
    assert (result.stdout, result.stderr) == ("True 1\n", "")


INTERRUPTED_FIGHT = """
import json, signal, sys
import fpssim
scenario = fpssim.Scenario(json.loads(sys.argv[1]))
world, events = fpssim.World(scenario), []
signal.signal(signal.SIGALRM, signal.default_int_handler)
while world.tick < 600:
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        world.step(ticks=2**32 - 1)
    except KeyboardInterrupt:
        events += world.step(ticks=0)
print(len(events) > 0, events == fpssim.World(scenario).step(ticks=world.tick), world.step(ticks=0))
"""


def test_the_next_step_gives_the_events_that_ctrl_c_held_up():
    endless = fight_definition() | {"rules": {"mode": "sandbox"}}
    result = run_python("-c", INTERRUPTED_FIGHT, json.dumps(endless))
    assert (result.stdout, result.stderr) == ("True True []\n", "")


def test_threads_share_a_scenario(fight):
    def play(seed):
        world = World(fight, seed)
        world.step(ticks=500)
        return world.hash()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == [play(seed) for seed in range(8)]

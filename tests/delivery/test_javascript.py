"""The WebAssembly package under node, against the native library."""

import json
import re

import numpy as np
import pytest

import fpssim
from fpssim import Input, Replay, Scenario, Task, World
from support import ROOT, actor, definition, fight_definition, level_file, samples

PRELUDE = """
import fs from "node:fs";
import {Camera, capi, FpssimError, init, Replay, Scenario, Stepper, World, writeFile} from "PATH";
await init();
const plain = (_, value) => typeof value === "bigint" ? String(value) : value;
const print = (value) => console.log(JSON.stringify(value, plain));
"""


@pytest.fixture
def node(web_package, run, tmp_path, monkeypatch):
    """Runs a program, and returns what it gave to `print`."""
    monkeypatch.chdir(tmp_path)

    def run_it(program, **values):
        given = "".join(f"const {key} = {json.dumps(value)};\n" for key, value in values.items())
        prelude = PRELUDE.replace("PATH", (web_package / "fpssim.mjs").as_uri())
        (tmp_path / "a.mjs").write_text(prelude + given + program, "utf-8")
        return list(map(json.loads, run("node", "a.mjs").splitlines()))

    return run_it


def test_the_manuals_program_gives_the_hash_of_minimal_c(web_package, run, minimal_hash):
    (program,) = samples("docs/web.md", "js")
    (web_package.parent / "game.mjs").write_text(program, "utf-8")
    assert run("node", "game.mjs", cwd=web_package.parent).split()[-2:] == ["true", minimal_hash]


def test_every_function_of_the_header_is_there(node):
    header = (ROOT / "libfpssim/include/fpssim/fpssim.h").read_text("utf-8")
    names = sorted(set(re.findall(r"\b(fps_\w+)\((?!\*)", header)))
    assert len(names) > 100
    assert node("print(names.filter((name) => !capi.module[`_${name}`]))", names=names) == [[]]


def test_each_bundled_scenario_bakes_and_plays_as_it_does_natively(node):
    program = """for (const name of names) {
      const scenario = Scenario.load(name), world = new World(scenario, {seed: 2n ** 63n + 5n});
      world.step(null, 300);
      print([name, scenario.hash, world.hash()]);
    }"""
    expected = []
    for name in fpssim.bundled_scenarios():
        world = World(Scenario.load(name), seed=2**63 + 5)
        world.step(ticks=300)
        expected.append([name, str(world.scenario.hash), str(world.hash())])
    assert node(program, names=list(fpssim.bundled_scenarios())) == expected


def test_actors_events_pictures_and_files_are_the_native_ones(node, tmp_path):
    scenario = Scenario(fight_definition() | {"name": "Kampf \N{SNOWMAN}"})
    world = World(scenario, seed=3)
    world.step(ticks=20)
    (tmp_path / "a.fpss").write_bytes(world.snapshot().to_bytes())
    name, events, actors, info = node(
        """const scenario = Scenario.from(definition), world = new World(scenario);
        print(scenario.name);
        world.restore(fs.readFileSync("a.fpss"));
        world.record();
        capi.call("fps_world_damage", world, 1, 2.5, 0);
        world.run("heal('hero', 1)");
        print(world.step(new Map([["hunter.2", {right: -1, use_aim: true, aim: [30, 5]}]]), 400));
        print(world.actors());
        print(world.info());
        fs.writeFileSync("a.fpsr", world.stopRecording());
        const camera = new Camera(scenario, {width: 70, height: 33});
        fs.writeFileSync("a.rgba", camera.picture(world, "hero"));
        """,
        definition=scenario.to_dict(),
    )
    world.damage("hero", 2.5)
    world.heal("hero", 1)
    expected = world.step({"hunter.2": Input(right=-1, aim=(30, 5))}, ticks=400)
    assert (name, info["tick"], info["status"]) == (scenario.name, world.tick, world.status)
    assert len(events) > 10
    assert [(each["tick"], each["kind"]) for each in events] == [(e.tick, e.kind) for e in expected]
    assert [(each["position"], each["health"]) for each in actors if each["alive"]] == [
        (list(each.position), each.health) for each in world.actors
    ]
    replay = Replay.load("a.fpsr")
    assert (replay.verify().ok, replay.final_hash) == (True, world.hash())
    camera = Task(scenario, sensors={"a": {"kind": "camera", "width": 70, "height": 33}})
    pixels = np.fromfile("a.rgba", np.uint8).reshape(33, 70, 4)
    assert (pixels[..., :3] == camera.observe(world, "hero")["a"]).all()
    assert (pixels[..., 3] == 255).all()


def test_a_level_file_is_read_from_memory(node, tmp_path):
    floor = "v -9 0 -9\nv 9 0 -9\nv 0.1 0 9.3\nf 1 2 3\n"
    game = definition(actor("hero", brain="bot"), level={"file": "levels/floor.obj"})
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/floor.obj").write_text(floor)
    program = 'writeFile("levels/floor.obj", floor); print(Scenario.from(game).hash);'
    assert node(program, floor=floor, game=game) == [str(Scenario(game).hash)]


@pytest.mark.parametrize(
    "name",
    ["features/Box_Draco.glb", "gltf/collision-world.glb", "obj/nav_test.obj", "map/lqdm2.map"],
)
def test_a_real_level_compiles_as_it_does_natively(node, name):
    path = level_file(name)
    game = {"level": {"file": path.name}, "actors": []}
    program = "writeFile(game.level.file, fs.readFileSync(path)); print(Scenario.from(game).hash);"
    assert node(program, game=game, path=str(path)) == [
        str(Scenario(game, folder=path.parent).hash)
    ]


def test_sizes_in_a_level_file_do_not_wrap_round_at_32_bits(node):
    # Times a stride of 16, the last element lies 2 ** 32 bytes on.
    accessor = {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2**28 + 1}
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 16}],
        "buffers": [{"byteLength": 48, "uri": "data:application/octet-stream;base64," + "A" * 64}],
    }
    files = {
        "a.gltf": json.dumps(gltf),
        "a.obj": f"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 {2**32 + 3}\n",
    }
    program = """for (const [file, text] of Object.entries(files)) {
      writeFile(file, text);
      try { Scenario.from({level: {file}, actors: []}); } catch (error) { print(error.message); }
    }"""
    first, second = node(program, files=files)
    assert ("runs past the end" in first, str(2**32 + 3) in second) == (True, True)


REFUSALS = {
    "new World(scenario, 5)": "{seed: 5}",
    "new World(scenario, {sead: 5})": "{seed: 5}",
    "world.record('x.fpsr')": "no path",
    "world.step({fire: 'false'})": 'is "false"',
    "Scenario.load('../game.json')": "writeFile",
    "Replay.from('game.fpsr')": "bytes",
    "Scenario.load('nowhere')": "nowhere",
    "Scenario.from({actors: []})": '"level" is missing',
    "Scenario.from('['.repeat(100000))": "deep",
    "Replay.from(new Uint8Array(99))": "replay",
    "world.restore(new Uint8Array(99))": "snapshot",
    "world.step({foward: 1})": 'no field "foward"',
    "world.step({forward: NaN})": "forward",
    "world.step({forward: '1'})": "expected a number",
    "world.step({weapon_slot: -1})": "from 0 to 65535",
    "world.step({aim: 3})": "list of 2",
    "world.step({}, -1)": "ticks is -1",
    "world.actor('nobody')": "nobody",
    "world.actor(1.5)": "actor is 1.5",
    "world.run('a\\0b')": "zero byte",
    "world.stopRecording()": "not recording",
    "new World(scenario, {seed: 2 ** 60})": "seed",
    "new World(world)": "expected a Scenario",
    "new Camera(scenario, {width: 0})": "width",
    "new Camera(scenario).picture(world, 1, new Uint8Array(4))": "expected 76800",
    "new Stepper(world).advance(-1)": "seconds",
    "const gone = new World(scenario); gone.destroy(); gone.destroy(); gone.step()": "destroyed",
    # Its size in bytes is a little over 2 ** 32.
    "capi.word('fps_batch_create', scenario, 2 ** 32 / scenario.info().state_bytes + 1, null, 0)": (
        "memory"
    ),
}


def test_bad_input_is_refused_by_name_and_changes_nothing(node):
    program = """const scenario = Scenario.load("arena"), world = new World(scenario);
    for (const code of codes) {
      try {
        eval(code);
        print("accepted");
      } catch (error) {
        print(error instanceof FpssimError ? error.message : "not an FpssimError");
      }
    }
    print(world.hash());"""
    *messages, after = node(program, codes=list(REFUSALS))
    pairs = zip(REFUSALS.items(), messages, strict=True)
    assert [(code, message) for (code, word), message in pairs if word not in message] == []
    assert after == str(World(Scenario.load("arena")).hash())


def test_destroying_gives_all_memory_and_files_back(node):
    program = """const scenario = Scenario.load("arena");
    for (const rounds of [2, 200]) {
      for (let round = 0; round < rounds; round++) {
        const world = new World(scenario), stepper = new Stepper(world);
        world.record();
        stepper.advance(0.1, {forward: 1});
        world.restore(world.snapshot());
        if (round % 2) Replay.from(world.stopRecording()).destroy();
        stepper.destroy();
        world.destroy();
      }
      print([capi.module.HEAPU8.length, capi.module.FS.readdir("/tmp")]);
    }"""
    first, later = node(program)
    assert later == first

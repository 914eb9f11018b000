"""Writes a folder of first inputs for each fuzz target.

python tests/fuzz/seeds.py FOLDER
"""

import json
import random
import shutil
import sys
from pathlib import Path

import numpy as np

import fpssim

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "python"))

from levels import gltf_builder, painted_files  # noqa: E402
from levels import quake_files as q  # noqa: E402


def write_levels(folder):
    gltf = gltf_builder.Gltf()
    corners = gltf.accessor([[-5, 0, -5], [5, 0, -5], [-5, 0, 5], [5, 0, 5]])
    mesh = gltf.mesh(corners, mode=5, indices=gltf.accessor([0, 1, 2, 3], "u2"))
    gltf.add("nodes", mesh=mesh, name="floor", rotation=[0, 0, 0, 1], scale=[1, 1, -1])
    gltf.add("nodes", children=[0], matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])
    gltf.add("scenes", nodes=[1])
    q.write(folder / "a.gltf", gltf.text())
    q.write(folder / "a.glb", gltf.glb())
    posed = gltf_builder.skinned_triangle([[0, 1, 0, 0]] * 3, [[0.5, 0.5, 0, 0]] * 3)
    joints = [posed.add("nodes", translation=[0, 1, 0]), posed.add("nodes", scale=[2, 2, 2])]
    posed.add("skins", joints=joints, inverseBindMatrices=posed.accessor([np.eye(4)] * 2))
    posed.json["meshes"][0]["weights"] = [0.5]
    posed.json["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 0}]
    q.write(folder / "b.glb", posed.glb())
    q.write(folder / "b.obj", "v 0 0 0 nan 1.#IND 0\nv 9 0 0\nv 0 0 9\ng a#1\nf 1 2\nf 1 2 3\n")
    q.write(
        folder / "a.obj", "o a\nv -5 0 -5\nv 5 0 -5\nv 1 0 0\nv 5 0 5\nv -5 0 5\nf 1/1 2 3 4 -1"
    )
    room = q.room(
        q.thing("item_health", origin="0 99 16"),
        q.thing("func_door", q.block((100, 0, 0), (116, 64, 96)), angle="90"),
        q.thing("func_plat", q.block((-164, 0, 56), (-100, 64, 64)), height="60"),
        q.thing("target_position", origin="0 -99 99", targetname="t"),
        q.trigger("trigger_push", (0, 160, 0), (32, 192, 8), target="t"),
        q.trigger("trigger_teleport", (64, 160, 0), (96, 192, 8), target="t"),
        q.trigger("trigger_hurt", (128, 160, 0), (160, 192, 8), dmg="9"),
    )
    q.write(folder / "a.bsp", q.bsp_bytes(room))
    q.write(folder / "a.map", q.map_text(room))
    q.write(folder / "b.map", q.map_text(room, "valve"))
    q.write_pk3(folder / "a.pk3", {"maps/a.bsp": q.bsp_bytes(room)})
    painted_files.gltf(folder, {"baseColorTexture": {"index": 0}}, colors=[(1, 0, 0, 1)] * 4)
    painted = {
        "maps/wall.bsp": painted_files.bsp(painted_files.QUARTERS),
        "scripts/all.shader": b"textures/wall\n{\n{\nmap art/bricks.tga\n}\n}",
        "art/bricks.png": painted_files.png(painted_files.QUARTERS),
    }
    q.write(folder / "painted.bsp", painted["maps/wall.bsp"])
    q.write_pk3(folder / "painted.pk3", painted)


def write_scenarios(folder):
    for name in fpssim.bundled_scenarios():
        definition = fpssim.Scenario.load(name).to_dict()
        levels = definition["level"]
        for level in levels if isinstance(levels, list) else [levels]:
            level.setdefault("navmesh", {"max_cells": 100})
        (folder / name).write_text(json.dumps(definition))
    shutil.copy(TESTS / "corpus/golden/workshop.json", folder)


def write_statements(folder):
    lines = """
        alarm += 1 if 0 < team(0).banked <= 5 and not actor('hero').keys % 2 else -2.5e1 // 3
        actor(2).keys = max(1, abs(distance('hero', [1, 2, 0] * 2)), random(), count('vault', 0))
        sees('hero', 'guard') or inside('hero', 'vault') or 'banner'.carrier is not None
        actor('guard').brain_state in ['idle', "chase"] != alive(1) / (time + tick + round)
        spawn('robot', 'spawn', yaw=90, velocity=[1, 0, 3], name='x', team=None)
        teleport('crate', actor('hero').position + 'hero'.forward)
        teleport('guard', 'random', pitch=5)
        damage('crate', 2, other='hero')
        heal('hero', 'crate'.health)
        push('crate', [5, 0, 1])
        set('hero', 'weapon.kind', 'projectile')
        set('guard', 'body.radius', 0.5)
        give('guard', 'gun' if True else 'shotgun')
        remove('guard')
        respawn('hero')
        set_team('hero', 1)
        set_brain_state('guard', 'attack')
        order('guard', 'go_to', 'vault')
        order('hero', 'attack', 'guard')
        add_score('hero', 3)
        end(winner=0)
        open('door')
        close('door')
        move_platform('raft', [0, 5, 1], 0.5)
        enable('nest')
        disable('banner')
        spawn_object('gun', [2, 2, 0])
        signal('ping', 'hero', amount=2)
    """.strip().splitlines()
    for number, line in enumerate(lines):
        (folder / str(number)).write_text(line.strip())
    (folder / "all").write_text("\n".join(lines))


def write_replays(folder):
    """Short ones, since each try plays a whole file."""
    shutil.copy(TESTS / "corpus/golden/workshop.fpsr", folder)
    shutil.copy(TESTS / "corpus/released/0.1/stroll.fpsr", folder)
    for path in (TESTS / "corpus/golden").glob("*.fpsm"):
        world = fpssim.World(fpssim.Scenario.load(path))
        world.step(ticks=100)
        with world.record(folder / f"short-{path.stem}.fpsr"):
            world.step(ticks=10)


def main(root):
    names = ("scenario", "level", "model", "snapshot", "replay", "calls", "statement", "packet")
    scenario, level, model, snapshot, replay, calls, statement, packet = folders = [
        root / name for name in names
    ]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    write_scenarios(scenario)
    write_levels(level)
    write_statements(statement)
    write_replays(replay)
    for ending, folder in ((".fpsm", model), (".fpss", snapshot)):
        for path in (TESTS / "corpus").rglob(f"*{ending}"):
            shutil.copy(path, folder / f"{path.parent.name}-{path.name}")
    for seed in range(20):
        (calls / str(seed)).write_bytes(random.Random(seed).randbytes(200))
        (packet / str(seed)).write_bytes(bytes(3 * seed) + random.Random(seed).randbytes(60))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

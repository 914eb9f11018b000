"""A plan of the floor that an actor is on, with +X to the right and +Y up."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from fpssim._types import Floats
from fpssim.actor import Actor
from fpssim.enums import EffectKind, ObjectKind
from fpssim.level import Level
from fpssim.objects import Object
from fpssim.pictures.canvas import COLORS, WHITE, Color, Picture, draw_disc, draw_health, draw_line
from fpssim.world import World

# A level wider than this is shown a part at a time.
_MAX_WIDTH_METRES = 70
_ZONE_COLORS: dict[str | None, Color] = {
    "goal": COLORS["goal"],
    "hurt": (150, 60, 40),
    "launch": COLORS["platform"],
    "teleport": COLORS["weapon"],
    "control": WHITE,
    "ladder": (200, 150, 60),
    "water": (45, 110, 200),
}


@dataclass(frozen=True)
class _Viewport:
    width: int
    height: int
    centre: tuple[float, float]
    scale: float  # pixels in a metre

    def pixels(self, points: ArrayLike) -> Floats:
        offsets = np.asarray(points, float)[..., :2] - self.centre
        pixels: Floats = offsets * (self.scale, -self.scale) + (self.width / 2, self.height / 2)
        return pixels


def _viewport_around(viewer: Actor, level: Level, width: int, height: int) -> _Viewport:
    low, high = level.bounds[:, :2]
    fitting = float(((width, height) / (high - low + 1)).min())
    scale = max(fitting, min(width, height) / _MAX_WIDTH_METRES)
    centre = (low + high) / 2
    if scale > fitting:
        # It moves in jumps, so that a plan serves many pictures.
        centre = np.round(viewer.position[:2] / (_MAX_WIDTH_METRES / 2)) * (_MAX_WIDTH_METRES / 2)
    return _Viewport(width, height, (float(centre[0]), float(centre[1])), scale)


class _HeightMap:
    """For each pixel, the highest floor below `cut`, and whether that height is inside a solid."""

    def __init__(self, viewport: _Viewport, cut: float) -> None:
        self._cut = cut
        self._heights = np.full((viewport.height, viewport.width), -np.inf)
        # Faces that look away from the cut, less those that look toward it: below it, and above.
        self._exits = np.zeros((2, viewport.height, viewport.width), np.int32)

    def add(self, flat: Floats, tops: Floats, faces_up: bool) -> None:
        left, top = np.maximum(np.floor(flat.min(axis=0)), 0).astype(int)
        right, bottom = np.maximum(np.ceil(flat.max(axis=0)), 0).astype(int)
        patch = self._heights[top:bottom, left:right]
        y, x = np.indices(patch.shape)
        # Off the pixel's middle, where a shared edge would count twice.
        points = np.stack([x + left + 0.5013, y + top + 0.4971, np.ones_like(x)], axis=-1)
        weights = points @ np.linalg.inv(np.vstack([flat.T, np.ones(3)])).T
        z, covered = weights @ tops, (weights >= 0).all(axis=-1)
        below, sign = covered & (z <= self._cut), 1 if faces_up else -1
        np.maximum(patch, z, out=patch, where=below)
        self._exits[:, top:bottom, left:right] += sign * np.stack([-1 * below, covered & ~below])

    def colors(self) -> Picture:
        shade = 0.22 + 0.4 * np.exp((self._heights - self._cut) / 3)
        shade[(self._exits > 0).all(axis=0)] = 0.9
        is_floor = np.isfinite(self._heights)[..., None]
        colors = np.where(is_floor, shade[..., None] * COLORS["level"], COLORS["nothing"])
        return colors.astype(np.uint8)


@lru_cache(maxsize=16)
def _floor_plan(level: Level, viewport: _Viewport, cut: float) -> Picture:
    """Floors are lighter the higher they are, and walls are drawn where they cross `cut`."""
    triangles = level.triangles
    corners = triangles["corners"][triangles["clip"] == 0]
    flat, tops = viewport.pixels(corners), corners[..., 2]
    size = (viewport.width, viewport.height)
    shown = ((flat.max(axis=1) > 0) & (flat.min(axis=1) < size)).all(axis=1)
    areas = np.linalg.det(flat[:, 1:] - flat[:, :1])
    height_map = _HeightMap(viewport, cut)
    for index in np.flatnonzero(shown & (np.abs(areas) > 0.01)):
        height_map.add(flat[index], tops[index], areas[index] < 0)
    plan = height_map.colors()
    shown &= tops.min(axis=1) <= cut
    for index in np.flatnonzero(shown & (tops.max(axis=1) > cut)):
        z, points = tops[index], flat[index]
        start, end = (
            points[i] + (points[i - 1] - points[i]) * (cut - z[i]) / (z[i - 1] - z[i])
            for i in range(3)
            if (z[i] > cut) != (z[i - 1] > cut)
        )
        draw_line(plan, start, end, (167, 171, 180))
    return plan


def _draw_flag(picture: Picture, viewport: _Viewport, flag: Object, viewer: Actor) -> None:
    color = COLORS["friend" if flag.team == viewer.team else "enemy"]
    outline = np.array([(0, 0), (0, -1.6), (1, -1.2), (0, -0.8)]) * max(viewport.scale, 5)
    for start, end in pairwise(viewport.pixels(flag.position) + outline):
        draw_line(picture, start, end, color)


def _draw_object(picture: Picture, viewport: _Viewport, thing: Object, viewer: Actor) -> None:
    if thing.kind is ObjectKind.FLAG:
        return _draw_flag(picture, viewport, thing, viewer)
    if thing.pickup_kind is not None:
        color = COLORS[thing.pickup_kind]
        return draw_disc(picture, viewport.pixels(thing.position), 0.3 * viewport.scale, color)
    is_zone = thing.kind is ObjectKind.ZONE
    outline = _ZONE_COLORS.get(thing.zone_kind) if is_zone else COLORS.get(thing.kind)
    if thing.team is not None:
        outline = COLORS["friend" if thing.team in (viewer.team, viewer.name) else "enemy"]
    cos, sin = np.cos(np.radians(thing.yaw)), np.sin(np.radians(thing.yaw))
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * thing.size[:2] / 2
    corners = viewport.pixels(thing.position[:2] + square @ [(cos, sin), (-sin, cos)])
    if outline is not None:
        for index in range(4):
            draw_line(picture, corners[index - 1], corners[index], outline)
    return None


def _draw_actor(picture: Picture, viewport: _Viewport, actor: Actor, viewer: Actor) -> None:
    is_friend = actor.team is not None and actor.team == viewer.team
    color = WHITE if actor.id == viewer.id else COLORS["friend" if is_friend else "enemy"]
    centre, radius = viewport.pixels(actor.position), max(actor.radius * viewport.scale, 2.5)
    facing = np.array([np.cos(np.radians(actor.yaw)), -np.sin(np.radians(actor.yaw))])
    draw_disc(picture, centre, radius, color)
    draw_line(picture, centre, centre + 2.5 * radius * facing, color)


def top_down(world: World, viewer: Actor, width: int, height: int) -> Picture:
    """The viewer is white, its team blue and the rest red."""
    level = Level(world.scenario, world.level)
    viewport = _viewport_around(viewer, level, width, height)
    picture = _floor_plan(level, viewport, round(viewer.position[2]) + 1.3).copy()
    for thing in world.objects.values():
        if thing.active:
            _draw_object(picture, viewport, thing, viewer)
    for actor in world.actors:
        _draw_actor(picture, viewport, actor, viewer)
    marks = [effect.position for effect in world.effects if effect.kind is EffectKind.MARK]
    for place in [projectile.position for projectile in world.projectiles] + marks:
        draw_disc(picture, viewport.pixels(place), 0.15 * viewport.scale, COLORS["projectile"])
    draw_health(picture, world.hud(viewer.id))
    return picture

"""The colours and the strokes that both views use."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fpssim.readings import Hud

Picture = NDArray[np.uint8]
Color = tuple[int, int, int]

# By the names of the sensors' classes.
COLORS: dict[str, Color] = {
    "nothing": (24, 28, 40),
    "level": (186, 190, 200),
    "enemy": (235, 70, 60),
    "friend": (70, 140, 245),
    "prop": (200, 150, 90),
    "platform": (110, 200, 200),
    "projectile": (255, 170, 40),
    "health": (80, 220, 110),
    "ammo": (240, 220, 80),
    "armor": (90, 170, 255),
    "power_up": (255, 110, 220),
    "weapon": (200, 120, 240),
    "goal": (170, 240, 60),
    "item": (240, 200, 60),
}
WHITE = (255, 255, 255)


def _paint(picture: Picture, points: NDArray[np.floating], color: Color) -> None:
    x, y = np.floor(points).astype(np.int64).T
    inside = (x >= 0) & (x < picture.shape[1]) & (y >= 0) & (y < picture.shape[0])
    picture[y[inside], x[inside]] = color


def draw_line(picture: Picture, start: ArrayLike, end: ArrayLike, color: Color) -> None:
    """Points are (x, y) in pixels, and may lie outside."""
    first, way = np.asarray(start, float), np.subtract(end, start, dtype=float)
    with np.errstate(all="ignore"):
        crossings = np.sort((np.array([(0, 0), picture.shape[1::-1]]) - first) / way, axis=0)
    low, high = np.nanmax([0, *crossings[0]]), np.nanmin([1, *crossings[1]])
    if low <= high:
        shares = np.linspace(low, high, int(np.abs(way).max() * (high - low)) + 2)
        _paint(picture, first + shares[:, None] * way, color)


def draw_disc(picture: Picture, centre: ArrayLike, radius: float, color: Color) -> None:
    """At least three pixels wide."""
    radius = min(max(radius, 1.5), max(picture.shape))
    steps = np.arange(-int(radius), int(radius) + 1)
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    _paint(picture, offsets[np.hypot(*offsets.T) <= radius] + np.asarray(centre, float), color)


def draw_health(picture: Picture, hud: Hud) -> None:
    """A bar in the bottom left corner."""
    height, width = picture.shape[:2]
    margin = max(height // 40, 1)
    bar = picture[-2 * margin : -margin, margin : margin + width // 4]
    bar[:] = (60, 20, 20)
    bar[:, : round(bar.shape[1] * hud.health / hud.max_health)] = COLORS["health"]

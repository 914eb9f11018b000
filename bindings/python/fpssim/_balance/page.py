"""A comparison in words, and as one HTML page with plots."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import numpy as np

from fpssim._balance import Comparison, Estimate
from fpssim._balance.games import Game, Measure
from fpssim._files import TextKind
from fpssim._types import Floats
from fpssim.scenario import Scenario

_HEAD = (
    '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="fpssim balance">\n'
)
PAGE_KIND = TextKind("a page of `fpssim balance`", rb"<!doctype html>.{0,99}fpssim balance")
_STYLE = """<style>
body { font: 15px system-ui, sans-serif; margin: 2em auto; max-width: 72em; padding: 0 1em }
td, th { padding: .3em .8em; text-align: left; border-bottom: 1px solid #ddd }
table { border-collapse: collapse } .differs { font-weight: bold; background: #fff3cd }
.a { color: #1668b8 } .b { color: #c8501e }
figure { display: inline-block; margin: 1em 2% 0 0; width: 47% }
</style>"""
_HEAT_CELLS = 48
_MOST_WALLS = 20_000


def describe(estimate: Estimate | None, measure: Measure, sign: str = "") -> str:
    """Such as "52.0% (45.1 to 58.9)"."""
    if estimate is None:
        return "none"
    scale, unit, digits = {"share": (100, "%", 1), "s": (1, " s", 2), "": (1, "", 1)}[measure.unit]
    value, low, high = (
        f"{round(scale * each, digits) + 0:{sign}.{digits}f}"
        for each in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value}{unit} ({low} to {high})"


def cells_of(row: Comparison) -> list[str]:
    """Its measure, A, B and the change."""
    measure = row.measure
    own = [describe(each, measure) for each in (row.a, row.b)]
    return [measure.name, *own, describe(row.change, measure, "+")]


def make_page(
    names: Sequence[str],
    scenarios: Sequence[Scenario],
    games: Sequence[list[Game]],
    rows: Sequence[Comparison],
) -> str:
    """The first three have an item for A and one for B."""
    a, b = map(escape, names)
    table = "".join(
        f'<tr class="{"differs" if row.differs else ""}">'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells_of(row))
        + f"<td>{_interval_plot(row)}</td></tr>\n"
        for row in rows
    )
    level, _ = Counter(game.level for each in games for game in each).most_common(1)[0]
    return (
        f"{_HEAD}<title>{a} against {b}</title>\n{_STYLE}\n"
        f'<h1><span class="a">A: {a}</span> against <span class="b">B: {b}</span></h1>\n'
        f"<p>{len(games[0])} games each, on the same seeds. A and B have 95% intervals. "
        "The changes' intervals hold all at once, and a marked row's leaves out zero.</p>\n"
        f"<table><tr><th>measure<th>A<th>B<th>change<th></tr>\n{table}</table>\n"
        f"<h2>Deaths on level {level}</h2>\n{_heat_maps(scenarios, games, level)}\n"
    )


def _interval_plot(row: Comparison) -> str:
    own = [(name, each) for name, each in (("a", row.a), ("b", row.b)) if each is not None]
    scale = 200 / (max(each.high for _, each in own) or 1)
    marks = "".join(
        f'<g class="{name}" transform="translate(5 {7 if name == "a" else 19})">'
        f'<path d="M{each.low * scale:.1f} 0H{each.high * scale:.1f}" stroke="currentColor"/>'
        f'<circle cx="{each.value * scale:.1f}" r="3" fill="currentColor"/></g>'
        for name, each in own
    )
    return f'<svg width="210" height="26"><path d="M5 0V26" stroke="#999"/>{marks}</svg>'


def _heat_maps(scenarios: Sequence[Scenario], games: Sequence[list[Game]], level: int) -> str:
    """With one scale of colour for both."""
    maps = []
    for scenario, own in zip(scenarios, games, strict=True):
        played = [game for game in own if game.level == level]
        shown = scenario.level_at(level if played else own[0].level)
        low, high = shown.bounds[:, :2]
        cell = max(float((high - low).max()), 1) / _HEAT_CELLS
        places = np.reshape([place for game in played for place in game.deaths], (-1, 2))
        cells = Counter(map(tuple, ((places - low) // cell).astype(int).tolist()))
        maps.append((shown.triangles["corners"], low, high, cell, cells, len(places)))
    most = max(max(each[4].values(), default=1) for each in maps)
    figures = []
    for name, (corners, low, high, cell, cells, total) in zip("AB", maps, strict=True):
        heat = "".join(
            f'<rect x="{low[0] + x * cell:.2f}" y="{low[1] + y * cell:.2f}" width="{cell:.2f}" '
            f'height="{cell:.2f}" opacity="{(count / most) ** 0.5:.2f}"/>'
            for (x, y), count in cells.items()
        )
        width, height = high - low
        figures.append(
            f'<figure><svg viewBox="{low[0]:.2f} {-high[1]:.2f} {width:.2f} {height:.2f}">'
            f'<g transform="scale(1 -1)"><g fill="#d01818">{heat}</g><path d="{_walls(corners)}" '
            f'stroke="#444" stroke-width="{cell / 10:.3f}" fill="none"/></g></svg>'
            f'<figcaption class="{name.lower()}">{name}: {total} deaths; '
            f"the darkest square would have {most}</figcaption></figure>"
        )
    return "\n".join(figures)


def _walls(corners: Floats) -> str:
    """The largest upright triangles, seen from above."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas = np.linalg.norm(normals, axis=1) * (np.abs(normals[:, 2]) < 1e-3)
    chosen = corners[np.argsort(-areas)[: min(np.count_nonzero(areas), _MOST_WALLS)], :, :2]
    return "".join(
        "M{:.2f} {:.2f}L{:.2f} {:.2f} {:.2f} {:.2f}".format(*each.flat) for each in chosen
    )

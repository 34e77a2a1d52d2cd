"""A fight as a zero-sum game, and tables of odds that show themselves as heat maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from boardkit import draw
from boardkit.draw import palette
from boardkit.draw.svgtext import svg_text
from boardkit.engine import BoardkitError

Table = list[list[float]]
"""A row for each split of the hero, from 0 dice in attack, and a column for each of the foe."""


def best_mixes(payoffs: Table) -> tuple[float, list[float], list[float]]:
    """The value of the game, and how often the hero and the foe should choose each split."""
    try:
        import numpy as np
        from scipy.optimize import linprog
    except ModuleNotFoundError:
        raise BoardkitError(
            "Solving a fight needs SciPy, which is missing here, as it is on a static site. "
            "Solve it in a Jupyter notebook, or serve the page with `boardkit app`."
        ) from None

    rows, columns = np.shape(payoffs)
    # The hero's mix, then the value v: raise v while every column pays at least v.
    solved = linprog(
        c=[0] * rows + [-1],
        A_ub=np.hstack([-np.transpose(payoffs), np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
    )
    hero, value = np.abs(solved.x[:-1]), abs(float(solved.x[-1]))
    foe = np.abs(solved.ineqlin.marginals)
    foe = foe / foe.sum() if foe.sum() else np.eye(columns)[0]
    # The solver's last digits differ between its versions, and can put a share above 1.
    return value, hero.round(12).tolist(), foe.round(12).tolist()


@dataclass(frozen=True, repr=False)
class WoundTable:
    """The mean wounds that the hero deals and takes in a round, however much life is left."""

    foe: str
    dealt: Table
    taken: Table

    def __repr__(self) -> str:
        return f"<Mean wounds in a round against {self.foe}: .dealt, .taken>"

    def _repr_svg_(self) -> str:
        maps = [
            _heat_map(
                f"Mean wounds that the hero {does}", self.foe, table, "{:.2f}", colour, x, 380
            )
            for does, table, colour, x in [
                ("deals", self.dealt, palette.GREEN, 20),
                ("takes", self.taken, palette.RED, 440),
            ]
        ]
        return svg_text(draw.board(maps, label=repr(self)))


@dataclass(frozen=True, repr=False)
class FightStrategy:
    """The next round of a fight, if both sides play their best from then on."""

    foe: str
    payoffs: Table
    """The hero's chance to win the fight after each pair of splits."""
    chance: float
    hero_mix: list[float]
    """How often to put 0, 1, 2... dice in attack."""
    foe_mix: list[float]

    def __repr__(self) -> str:
        return f"<Against {self.foe}, the hero wins {self.chance:.1%}: .hero_mix, .foe_mix>"

    def _repr_svg_(self) -> str:
        title = f"With best play, the hero beats {self.foe} {self.chance:.1%} of the time"
        mixes = self.hero_mix, self.foe_mix
        heat = _heat_map(title, self.foe, self.payoffs, "{:.0%}", palette.GREEN, 110, 620, mixes)
        return svg_text(draw.board(heat, label=title))


LEFT, TOP, BOTTOM = 84, 116, 420


def _heat_map(
    title: str,
    foe: str,
    table: Table,
    form: str,
    colour: str,
    x: float,
    width: float,
    mixes: tuple[Sequence[float], Sequence[float]] = ((), ()),
) -> Element:
    """The stronger the colour, the higher the figure. `mixes` mark the splits worth playing."""
    wide, high = (width - LEFT) / len(table[0]), (BOTTOM - TOP) / len(table)
    most, middle = max(map(max, table)) or 1, (LEFT + width) / 2
    size = min(20, wide / 2.8, high * 0.7)

    def label(words: str, x: float, y: float, size: float, fill: str = palette.CHALK) -> Element:
        return draw.text(words, x, y + size / 3, size=size, fill=fill, anchor="middle")

    def heading(split: int, mix: Sequence[float], x: float, y: float) -> list[Element]:
        if not mix or mix[split] < 0.005:
            return [label(str(split), x, y, size)]
        share = label(f"play {mix[split]:.0%}", x, y + size / 2, size * 0.65, palette.GOLD)
        return [label(str(split), x, y - size * 0.45, size, palette.GOLD), share]

    side = label("Hero: COM dice in attack", 0, 0, 15, palette.DUST)
    parts: list[Element] = [
        draw.text(title, width / 2, 34, size=19, bold=True, anchor="middle"),
        label(f"{foe}: COM dice in attack", middle, 60, 15, palette.DUST),
        draw.group(side, at=(6, (TOP + BOTTOM) / 2), turn=-90),
    ]
    for column in range(len(table[0])):
        parts += heading(column, mixes[1], LEFT + (column + 0.5) * wide, TOP - 22)
    for row, figures in enumerate(table):
        y = TOP + row * high
        parts += heading(row, mixes[0], LEFT - 34, y + high / 2)
        for column, figure in enumerate(figures):
            left, strength = LEFT + column * wide, 0.1 + 0.9 * figure / most
            parts.append(draw.rect(left, y, wide - 2, high - 2, fill=colour, opacity=strength))
            parts.append(label(form.format(figure), left + wide / 2, y + high / 2, size))
    return draw.group(parts, at=(x, 0))

"""The board of a game that has no drawing code: the view as text, and a button for each move."""

import json
import textwrap
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

if TYPE_CHECKING:
    from .scene import Scene

WIDTH, MARGIN, LINE, LETTER, BUTTON = 840, 20, 26, 9.7, 36
INK, PAPER, ACCENT = "#22252b", "#f4efe2", "#2b5c9e"
ENGINE_KEYS = ("viewer", "to_move", "agenda", "result", "unseen")


def _text(parent: Element, x: float, y: float, words: str, fill: str = INK) -> None:
    SubElement(parent, "text", x=f"{x:g}", y=f"{y:g}", fill=fill).text = words


def plain_board(scene: "Scene") -> Element:
    board = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-size": "16"})
    board.set("font-family", "ui-monospace, Menlo, Consolas, monospace")
    paper = SubElement(board, "rect", width=str(WIDTH), rx="10", fill=PAPER)
    lines = [scene.status, ""]
    for key, value in scene.view.items():
        if key not in ENGINE_KEYS:
            shown = f"{key}: {json.dumps(value, ensure_ascii=False)}".replace('"', "")
            lines += textwrap.wrap(shown, int((WIDTH - 2 * MARGIN) / LETTER))
    for row, line in enumerate(lines, 1):
        _text(board, MARGIN, MARGIN + row * LINE - 8, line)
    x, y = float(MARGIN), MARGIN + len(lines) * LINE + 8
    for move in scene.offers:
        label = scene.describe(move)
        width = round(len(label) * LETTER + MARGIN)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + BUTTON + 8
        button = SubElement(board, "g", {"data-pick": str(move), "aria-label": label})
        box = {"x": f"{x:g}", "y": str(y), "width": str(width), "height": str(BUTTON), "rx": "6"}
        SubElement(button, "rect", box, fill=ACCENT, opacity="1" if move in scene.moves else ".4")
        _text(button, x + MARGIN / 2, y + 23, label, fill=PAPER)
        x += width + 8
    height = str(y + BUTTON + MARGIN)
    paper.set("height", height)
    board.attrib |= {"viewBox": f"0 0 {WIDTH} {height}", "width": str(WIDTH), "height": height}
    return board

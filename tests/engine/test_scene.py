from xml.etree.ElementTree import tostring

import pytest

import boardkit as bk
from boardkit.engine.internal import board_of, svg_of
from tests.shared.playing import played


@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_a_board_is_written_as_elementtree_would_write_it(name):
    scene = bk.Scene(played(bk.load(name), 1, 20), "all", "it", live=True)
    board_of(scene)[0].set("data-note", '<"a" & b>')
    board_of(scene)[0].text = "</svg> & <script>"
    assert svg_of(scene) == tostring(board_of(scene), encoding="unicode")

from xml.etree.ElementTree import tostring

import pytest

import boardkit as bk
from tests.shared.playing import played


@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_a_board_is_written_as_elementtree_would_write_it(name):
    scene = bk.Scene(played(bk.load(name), 1, 20), "all", "it", live=True)
    scene._board[0].set("data-note", '<"a" & b>')
    scene._board[0].text = "</svg> & <script>"
    assert scene._svg() == tostring(scene._board, encoding="unicode")

"""What a cell that is run again leaves behind, in a real kernel."""

import json
import os
import sys

import pytest
from jupyter_client import KernelManager

PRELUDE = """
import gc, json, ipywidgets, boardkit as bk
game = bk.load("elemental")

def alive(kind):
    gc.collect()
    return sum(type(thing).__name__ == kind for thing in gc.get_objects())

def connected():
    return len(ipywidgets.Widget.get_manager_state()["state"])

def works(table):
    step = table.match.step
    ids = ipywidgets.Widget.get_manager_state()["state"]
    move, stamp = str(table.match.moves()[0]), table.frame["board"]["stamp"]
    table._handle_custom_msg({"act": "move", "arg": [move], "stamp": stamp}, [])
    return table.match.step > step and bool(table.comm) and table.layout.model_id in ids
"""
TABLE = "bk.Table(game, 'human', seed=7, viewer='all')"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs code as a notebook's cell of that id, and gives the value of an expression."""
    folder = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(connection_file=str(folder / "kernel.json"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(env=os.environ | {"IPYTHONDIR": str(folder)})
    client = manager.client()
    client.start_channels(iopub=False, hb=False)

    def run(code="", cell="asking", value="None"):
        asked = {"value": f"json.dumps({value})"}
        content = {"code": code, "silent": False, "user_expressions": asked}
        client.shell_channel.send(
            client.session.msg("execute_request", content, metadata={"cellId": cell})
        )
        reply = client.get_shell_msg(timeout=120)["content"]
        assert reply["status"] == "ok", reply
        return json.loads(reply["user_expressions"]["value"]["data"]["text/plain"].strip("'"))

    run(PRELUDE)
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_cell_run_100_times_leaves_one_table(run):
    counts = "[alive('Table'), alive('Screen'), alive('Match'), alive('Layout'), connected()]"
    first = run(f"display({TABLE})", "again", counts)
    for _ in range(99):
        run(f"display({TABLE})", "again")
    assert run(value=counts) == first


def test_a_table_that_is_still_held_disconnects_and_can_be_shown_again(run):
    before = run(f"kept = {TABLE}; kept", "held", "connected()")
    assert run(value="works(kept)")
    assert run(TABLE, "held", "[connected(), kept.comm]") == [before, None]
    assert run("kept.match.undo(); kept", "later", "[kept.match.step, works(kept)]") == [0, True]


@pytest.mark.parametrize(
    "elsewhere", ["shown", "shown.board, shown.timeline", "ipywidgets.VBox([shown])"]
)
def test_what_another_cell_shows_stays_connected(run, elsewhere):
    run(f"shown = {TABLE}; shown", "first")
    run(f"display({elsewhere})", "second")
    run(TABLE, "first")
    whole = "board" not in elsewhere
    assert run(value="works(shown)" if whole else "bool(shown.board.comm and not shown.comm)")


def test_a_table_that_was_never_shown_or_is_closed_connects_nothing(run):
    before = run(value="connected()")
    assert run(f"unseen = {TABLE}", value="connected()") == before
    assert run("display(unseen); unseen.close(); unseen", value="connected()") == before


def test_a_table_under_interact_is_released_when_the_next_replaces_it(run):
    counts = "[alive('Table'), alive('Match'), connected()]"
    shown = f"sliding = ipywidgets.interact(lambda step=(0, 50): display({TABLE})).widget"
    first = run(shown, "interact", counts)
    for step in range(10):
        run(f"sliding.children[0].value = {step}", cell="")
    assert run(value=counts) == first
    assert run("for step in range(10): sliding.children[0].value = step", "loop", counts) == first


def test_an_output_keeps_its_tables_until_it_is_cleared(run):
    run(f"out, tables = ipywidgets.Output(), [{TABLE} for _ in range(4)]; display(out)", "out")
    run("with out: display(tables[0])", "adding")
    run("with out: display(tables[1])", "adding")
    run("display(tables[2]); ipywidgets.Output().clear_output()", "beside")
    connected = "[bool(table.comm) for table in tables]"
    assert run(TABLE, "another", connected) == [True, True, True, False]
    cleared = "out.clear_output()\nwith out: display(tables[3])"
    assert run(cleared, "beside", connected) == [False, False, True, True]


def test_a_cell_that_clears_its_output_in_a_loop_leaves_one_table(run):
    before = run(
        f"from IPython.display import clear_output; display({TABLE})", "film", "connected()"
    )
    film = f"for _ in range(5): clear_output(wait=True); display({TABLE})"
    assert run(film, "film", "connected()") == before

"""One thread for all that happens at a Table.

JupyterLab sends clicks to a subshell, a thread of the kernel that it may end at any time. ipykernel
7 delivers each where the widget's last message came from, so a click can overtake an earlier one,
run in the middle of a cell, or go to a subshell that is gone. We therefore act, and answer, only as
the cell that made the Table: on its event loop, and in its context.
"""

from collections.abc import Callable
from contextvars import copy_context

from boardkit.table.scheduler import running_loop


class MainLoop:
    """The event loop and the context in which this was made."""

    def __init__(self) -> None:
        self._loop, self._context = running_loop(), copy_context()

    def run(self, work: Callable[[], None]) -> None:
        """Do the work there: at once if we are there, or else in its turn."""
        loop, context = self._loop, self._context.copy()
        if loop is None or not loop.is_running():
            work()
        elif loop is running_loop():
            context.run(work)
        else:
            loop.call_soon_threadsafe(work, context=context)

"""A Jupyter server extension: a saved board whose widget has gone reopens as its still picture.

JupyterLab shows an error for such a widget, and never the picture that is saved beside it. So when
a page opens a notebook, we ask the notebook's kernel which widgets it still has, and leave the
others of ours out of the answer. The file is not touched, and its signature has been checked by
then, so a notebook is trusted exactly as it was.

To turn it on: jupyter lab --ServerApp.jpserver_extensions boardkit.app.reopening=True
"""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.handlers import ContentsHandler
from jupyter_server.utils import url_path_join

VIEW = "application/vnd.jupyter.widget-view+json"
ANSWER_SECONDS = 5
"""A kernel that takes longer could not draw a board either."""


def our_outputs(notebook: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The outputs with a view that widgets/lifetime.py has marked. A file may hold anything."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs") or ():
            data = output.get("data") if isinstance(output, dict) else None
            view = data.get(VIEW) if isinstance(data, dict) else None
            if isinstance(view, dict) and view.get("made_by") == "boardkit":
                yield output


async def widgets_of(kernel: Any) -> list[str]:
    """The ids of its widgets. The control channel answers even while a cell is running."""
    client = kernel.client()
    client.session.session = str(uuid4())  # The kernel tells its clients apart by this.
    channel = client.control_channel
    try:
        channel.send(client.session.msg("comm_info_request", {"target_name": "jupyter.widget"}))
        reply = await ensure_async(channel.get_msg(timeout=ANSWER_SECONDS))
        return list(reply["content"]["comms"])
    finally:
        channel.stop()
        client.context.destroy(linger=0)


class _WithoutDeadViews:
    """The server's contents manager, whichever it is, as one request sees it.

    The manager itself must go on reading files as they are, since it signs what it reads.
    """

    def __init__(self, contents: Any, sessions: Any) -> None:
        self._contents, self._sessions = contents, sessions

    def __getattr__(self, name: str) -> Any:
        return getattr(self._contents, name)

    async def get(self, *args: Any, **options: Any) -> Any:
        model = await ensure_async(self._contents.get(*args, **options))
        is_read = model["type"] == "notebook" and model["content"]
        if is_read and (outputs := list(our_outputs(model["content"]))):
            alive = await self._alive(model["path"])
            for output in outputs:
                if output["data"][VIEW].get("model_id") not in alive:
                    del output["data"][VIEW]
        return model

    async def _alive(self, path: str) -> list[str]:
        sessions = self._sessions
        try:
            if await sessions.session_exists(path=path):
                session = await sessions.get_session(path=path)
                return await widgets_of(sessions.kernel_manager.get_kernel(session["kernel"]["id"]))
        except Exception as fault:  # Whatever has become of its kernel, the notebook must open.
            sessions.log.warning("The kernel of %s did not list its widgets: %r", path, fault)
        return []


class NotebookHandler(ContentsHandler):
    """The server's own handler, with its checks of who may read and write."""

    @property
    def contents_manager(self) -> Any:
        return _WithoutDeadViews(super().contents_manager, self.session_manager)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    notebooks = url_path_join(server.base_url, r"api/contents(?P<path>/.+\.ipynb)")
    server.web_app.add_handlers(".*$", [(notebooks, NotebookHandler)])

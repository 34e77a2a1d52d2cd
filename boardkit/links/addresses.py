"""Where a link leads: to Binder with a GitHub repository, or to a server of one's own."""

import os
import re
import subprocess
from pathlib import Path
from urllib.parse import quote

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.values import brief
from boardkit.engine.text.texts import say

BINDER = "https://mybinder.org"
PAGE = "binder/play.ipynb"
"""Every link that has been handed out names this file, so it can never move."""
CHECKOUT = Path(__file__).parents[2]

_GITHUB = r"(?:(?:https?://|ssh://)?(?:[^/@\s]+@)?(?:www\.)?github\.com[/:])"
_REPO = re.compile(
    rf"(?i){_GITHUB}?([\w-]{{1,39}}/(?!\.+/?$)[\w.-]{{1,100}}?)(?:\.git)?/?", re.ASCII
)
_NOT_SERVERS = re.compile(r"(?i)github\.com|gitlab\.com|bitbucket\.org|mybinder\.org")
_REF = re.compile(r"(?!.*\.\.)\w[\w./-]{0,99}", re.ASCII)
_SERVER = re.compile(r"https?://[\w.:\[\]-]+(/[\w./~%@-]*)?", re.ASCII)


def _matched(pattern: re.Pattern[str], text: object) -> re.Match[str] | None:
    return pattern.fullmatch(text.strip()) if isinstance(text, str) else None


def is_server(address: str) -> bool:
    return not _NOT_SERVERS.search(address) and bool(_matched(_SERVER, address))


def on_binder(query: str, repo: object, ref: object, lang: str) -> str:
    named, version = _matched(_REPO, repo), _matched(_REF, ref)
    if not named:
        raise BoardkitError(say("refusal.repo", lang, repo=brief(repo)))
    if not version:
        raise BoardkitError(f"ref is the name of a branch, tag or commit, not {brief(ref)}.")
    path = quote(f"voila/render/{PAGE}?{query}", safe="")
    return f"{BINDER}/v2/gh/{named[1]}/{quote(version[0], safe='')}?urlpath={path}"


def on_server(query: str, server: object) -> str:
    found = _matched(_SERVER, server)
    if not found:
        raise BoardkitError(
            f'server is the address of the page, such as "http://localhost:8866", '
            f"not {brief(server)}."
        )
    return f"{found[0]}{'' if found[1] else '/'}?{query}"


def own_repo() -> tuple[str, str]:
    """The GitHub repository and ref that Binder launched or that was cloned, or else no name."""
    request = os.environ.get("BINDER_REQUEST", "")
    if launched := re.fullmatch(r"/?v2/gh/([^/]+/[^/]+)/(.+)", request):
        return launched[1], launched[2].replace("%2F", "/")
    origin = _origin()
    cloned = _matched(_REPO, origin) if re.match(_GITHUB, origin) else None
    return cloned[1] if cloned else "", "HEAD"


def _origin() -> str:
    if not (CHECKOUT / PAGE).exists():
        return ""
    command = ["git", "-C", str(CHECKOUT), "config", "--local", "remote.origin.url"]
    try:
        return subprocess.run(command, capture_output=True).stdout.decode(errors="replace")
    except OSError:
        return ""

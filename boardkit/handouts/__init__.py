"""Handouts: a match, a rulebook or a board as one file that needs no Python and no network."""

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.files import FilePath, as_path, write_text
from boardkit.engine.inputs.values import brief

from .replay import match_page as match_page
from .rulebook import rulebook_page as rulebook_page

__all__ = ["export_html", "export_svg"]


def export_html(
    match: Match | Game, path: FilePath, seat: Viewer = None, *, lang: str = "en"
) -> None:
    """Write a page that steps through a match. Given a game, write its rulebook with pictures.

    seat: whose secrets the page holds: a seat, None for an onlooker's view, or "all".
    """
    if not isinstance(match, Match | Game):
        raise BoardkitError(
            f"Give a match, such as table.match, or a game for its rulebook, not {brief(match)}."
        )
    if isinstance(match, Game) and seat is not None:
        raise BoardkitError("A rulebook is the same for every seat. Leave seat= out.")
    _check_name(path, ".html", ".htm")
    page = rulebook_page(match, lang) if isinstance(match, Game) else match_page(match, seat, lang)
    write_text(path, page, BoardkitError, ".html")


def export_svg(
    match: Match, path: FilePath, seat: Viewer = None, *, lang: str = "en", layout: str = "wide"
) -> None:
    """Write the board, at the step that the match is on and as `seat` sees it, as a picture."""
    if not isinstance(match, Match):
        raise BoardkitError(
            f"Give a match, such as game.start() or table.match, not {brief(match)}."
        )
    _check_name(path, ".svg")
    write_text(path, match.svg(seat, lang, layout=layout), BoardkitError, ".svg")


def _check_name(path: FilePath, *endings: str) -> None:
    """A browser goes by the ending."""
    if as_path(path, BoardkitError).suffix.lower() not in endings:
        raise BoardkitError(
            f'The name of the file must end in {endings[0]}, and "{path}" does not.'
        )

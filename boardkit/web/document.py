"""The page's one HTML document, and the files that it loads."""

from pathlib import Path

from boardkit.draw.markup import Html, join, tag
from boardkit.engine.text.texts import languages, say
from boardkit.table import assets

STATIC = Path(__file__).with_name("static")
FOLDERS = {"boardkit/table/static": assets.STATIC, "boardkit/web/static": STATIC}
"""Each module's address is its path in the package, so that their imports hold everywhere."""
OF_EVERY_PAGE = ("page.js", "keeping.js")


def page_style() -> str:
    """What a page adds to the Table's own styles."""
    return "\n".join((STATIC / name).read_text("utf-8") for name in ("page.css", "picker.css"))


def in_every_language(key: str) -> Html:
    """For what is said before Python is there. page.js shows the link's language."""
    return join(tag("span", say(key, lang), lang=lang) for lang in languages())


def document(carrier: str, waiting: Html, style: str = "") -> str:
    """`carrier` is the address of the module that starts the page. `waiting` shows till then."""
    modules = [f"boardkit/table/static/{name}" for name in assets.modules()]
    modules += [f"boardkit/web/static/{name}" for name in OF_EVERY_PAGE]
    style = assets.style() + page_style() + (STATIC / "document.css").read_text("utf-8") + style
    head = join(
        Html('<meta charset="utf-8">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", "boardkit"),
        Html('<link rel="icon" href="data:,">'),
        tag("style", Html(style)),
        [Html(f'<link rel="modulepreload" href="{module}">') for module in modules],
        tag("script", type="module", src=carrier),
    )
    body = tag("main", tag("div", waiting, class_="bk-waiting"), class_="bk-page")
    return "<!doctype html>" + tag("html", tag("head", head), tag("body", body), lang="en")

"""The site's one document, with what it shows until Python has started."""

import json
from collections.abc import Mapping
from typing import Any

from boardkit.draw.markup import Html, join, tag
from boardkit.web.document import STATIC, document, in_every_language

# Without it, a script that cannot be loaded would leave the page waiting for ever.
IF_A_SCRIPT_FAILS = Html(
    'addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && '
    'document.querySelector(".bk-waiting").classList.add("bk-failed"), true)'
)


def loading_page(plan: Mapping[str, Any], *, has_lessons: bool) -> str:
    """`plan` tells site.js what to load."""
    loading = tag(
        "div",
        tag("p", tag("label", in_every_language("site.loading"), for_="bk-progress")),
        tag("progress", id="bk-progress", max=1, value=0),
        tag("p", in_every_language("site.first_visit"), class_="bk-aside"),
        class_="bk-loading",
    )
    failure = tag(
        "div",
        tag("p", in_every_language("site.failed")),
        tag("p", class_="bk-cause"),
        class_="bk-faults",
        role="alert",
    )
    lessons = tag("p", tag("a", in_every_language("site.lessons"), href="lessons/"))
    waiting = join(
        tag("style", Html((STATIC / "site.css").read_text("utf-8"))),
        tag("script", IF_A_SCRIPT_FAILS),
        tag("noscript", in_every_language("site.no_script")),
        loading,
        failure,
        tag("div", class_="bk-still", data_plan=json.dumps(plan)),
        has_lessons and tag("div", lessons, class_="bk-lessons"),
    )
    page = document("boardkit/web/static/site.js", waiting)
    return page.replace('="boardkit/', f'="{plan["build"]}/boardkit/')

"""The paths of a timeline's buttons, in a box of 16 by 16."""

from .markup import Html, tag

ICONS = {
    "first": "M3 3h2v10H3zM13 3v10L6 8z",
    "back": "M11 3v10L4 8z",
    "play": "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zM6 4.5 12 8l-6 3.5z",
    "pause": "M4 3h3v10H4zM9 3h3v10H9z",
    "forward": "M5 3v10l7-5z",
    "last": "M11 3h2v10h-2zM3 3v10l7-5z",
    "present": "M1 2h14v10H9v1h3v1.5H4V13h3v-1H1zM2.5 3.5v7h11v-7z",
}


def icon(name: str) -> Html:
    outline = tag("path", d=ICONS[name], fill="currentColor", fill_rule="evenodd")
    return tag("svg", outline, viewBox="0 0 16 16", width=16, height=16, aria_hidden="true")

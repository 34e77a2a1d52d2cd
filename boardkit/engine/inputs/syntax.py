"""What is wrong with text that is not JSON or TOML, in words for the person who typed it."""

import re

from .values import brief, number_advice

_ANY = [
    (r"^\s*```", "Take out the lines of backticks around it."),
    (r"[\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]", "Retype its no-break or invisible spaces."),
    (
        r"(^|[=:,\[{])\s*[\u2018-\u201e«]",
        'Use straight quotes, ", where a word processor has curled them.',
    ),
    (r"[=:,\[]\s*[–−]\d", 'Use "-" for a minus.'),
    (r"[=:,\[]\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r'(?<!\\)\\[^"\\nt]', "Write each backslash twice."),
]
_SLIPS = {
    "JSON": [
        (r"^\s*(//|/\*|#)", "JSON has no comments. Take them out."),
        (r"^\s*[\w.]+\s*=", "It looks like TOML: a rule set, a story or a deck."),
        (r"[:,\[]\s*None\b|(^|[{\[,:])\s*'", "It looks like Python. Write it with json.dump."),
        *_ANY,
    ],
    "TOML": [
        (r'^\s*\{\s*("|$)', "It looks like JSON: a saved match or a position."),
        *_ANY,
        (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
        (r"^\s*\w+( +\w+)+\s*=", "A key has no spaces in it. Join its words with _."),
    ],
}
_TWICE = ("Cannot overwrite", "Cannot declare", "Duplicate")


def _separators(line: str, column: int) -> str:
    """Advice, if the parser stopped in a number such as 2,000."""
    start = max(column - 30, 0)
    for number in re.finditer(r"\d+([.,'’\s]\d+)+", line[start : column + 30]):
        if number.start() <= column - start <= number.end():
            return number_advice(number[0]).strip()
    return ""


def diagnosis(text: str, language: str, fault: Exception) -> str:
    """The parser's complaint, the line that it is about, and the likely cure."""
    if text.startswith("{\\rtf"):
        return "it is rich text. Save it as plain text."
    if text[:15].lower().startswith(("<!doctype html", "<svg")):
        return "it is a page or a picture, such as a handout. Open it in a browser."
    if isinstance(fault, RecursionError):
        return "it is nested too deeply."
    if not (place := re.search(r"line (\d+),? column (\d+)", str(fault))):
        huge = "integer string conversion" in str(fault)
        return "it has a huge number." if huge else f"{fault}. Is a quote or a bracket left open?"
    lines, row, column = text.split("\n"), int(place[1]) - 1, int(place[2]) - 1
    near = lines[row][max(column - 30, 0) : column + 30]
    at = sum(len(line) + 1 for line in lines[:row]) + column
    cures = [cure for slip, cure in _SLIPS[language] if re.search(slip, near)]
    if str(fault).startswith(_TWICE):
        cures = ["It gives a key twice. Keep one."]
    elif advice := _separators(lines[row], column):
        cures = [advice]
    elif any(last.start() <= at < last.end() for last in re.finditer(r",\s*[\]}]", text)):
        cures = ["Take out the comma after the last item."]
    elif language == "JSON" and not text.rstrip().endswith(("}", "]")):
        cures.append("It stops short: was it cut off in copying?")
    return " ".join([f"{fault}, near {brief(near.strip())}.", *cures[:1]])

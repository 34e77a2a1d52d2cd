"""The tiny game of docs/writing-a-game.md, run from that page so that the two cannot differ.

It has a die and a simultaneous secret choice, and uses the public API alone.
"""

import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/writing-a-game.md"
SOURCE = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]

exec(compile(SOURCE, str(PAGE), "exec"))

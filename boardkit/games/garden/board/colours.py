"""The garden's own colours, beside the palette that all boards share."""

EARTH = "#39322b"
"""Bare earth, where no tile lies yet."""
FURROW = "#51473c"
GRAVEL = "#e2cf9f"
SUNLIT = "#fffbe3"
PEBBLE = "#c4ad78"
SHADE = "#16301c"
HEDGE = "#2c6b34"
LEAF = "#459344"
SHOOT = "#86c765"
MARBLE = "#f4f1ea"
STONE = "#9aa3ab"
SLATE = "#4d5560"
WATER = "#55c3d6"
SPRAY = "#f2fcff"
AMBER = "#f5a015"
RESIN = "#8a4506"
HONEY = "#ffdf8e"
BRONZE = "#c98a3c"
WOOD = "#7a4d24"
SKIN = "#f2c9a0"
BLOOD = "#e5483a"
ABYSS = "#0c0f1c"
STYX = "#2a1b45"
WISP = "#7fe3d0"

KINDS = {
    "character": ("#9c2b20", "#ee8570"),
    "event": ("#5b3d96", "#ae97de"),
    "item": ("#6f4a24", "#d9ad62"),
    "deity": ("#13686e", "#62bdb7"),
    "well": (STYX, "#8f9bc4"),
    "zeus": ("#7d5a08", "#f2c14e"),
}
"""For each kind of card, a dark colour for its frame and a pale one behind its picture."""

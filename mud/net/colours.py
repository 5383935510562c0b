"""Detects a terminal's colour depth, and holds the ANSI colour of each style of line."""

from collections.abc import Mapping

NO_COLOUR, BASIC, EXTENDED, TRUE_COLOUR = "off", "16", "256", "true"

_WITHOUT_COLOUR = ("dumb", "unknown", "network", "vt52", "vt100", "vt102", "vt220")

# Middle tones, since a background may be dark or light. The story itself keeps the terminal's own colour.
_SHADES = {
    "title": ("1;33", "1;38;5;172", "1;38;2;204;136;34"),
    "room": ("1;36", "1;38;5;37", "1;38;2;26;160;170"),
    "exits": ("32", "38;5;71", "38;2;84;160;90"),
    "speech": ("33", "38;5;136", "38;2;184;138;40"),
    "channel": ("35", "38;5;133", "38;2;176;100;184"),
    "quest": ("1;33", "1;38;5;172", "1;38;2;204;136;34"),
    "roll": ("36", "38;5;67", "38;2;96;136;184"),
    "notice": ("2", "38;5;244", "38;2;128;128;128"),
}
PALETTES: Mapping[str, Mapping[str, str]] = {
    depth: {style: f"\x1b[{shades[column]}m" for style, shades in _SHADES.items()}
    for column, depth in enumerate((BASIC, EXTENDED, TRUE_COLOUR))
}
RESET = "\x1b[0m"


def colour_depth(terminal: str, environment: Mapping[str, str] | None = None) -> str:
    """Guess the depth from a terminal's or MUD client's name, and from NO_COLOR and COLORTERM."""
    name, variables = terminal.casefold(), environment or {}
    if variables.get("NO_COLOR"):
        return NO_COLOUR
    if name.endswith(("truecolor", "direct")) or variables.get("COLORTERM") in ("truecolor", "24bit"):
        return TRUE_COLOUR
    if "256color" in name:
        return EXTENDED
    return NO_COLOUR if not name or name.startswith(_WITHOUT_COLOUR) else BASIC

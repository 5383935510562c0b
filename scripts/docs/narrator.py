"""narrator.md: the tools that a model is offered, and the values that each prompt reads."""

import inspect
from collections.abc import Iterator

from jinja2 import Environment, meta

from mud.agent.tools import Tool
from mud.narrator.templates import allowed, quoted
from mud.narrator.tool_styles import json_commands
from mud.narrator.tool_styles.tools import GAME_TOOLS
from scripts.docs.markdown import ROOT, codes, filled, table

FOLDERS = {"": ROOT / "mud/narrator/prompts", "pick/": ROOT / "mud/narrator/pick/prompts"}


def page() -> Iterator[str]:
    parts = {
        "tools": table(("tool", "what the model is told"), map(_tool_row, GAME_TOOLS)),
        "json_commands": (inspect.getdoc(json_commands) or "").partition("\n\n")[2],
    }
    for prefix, folder in FOLDERS.items():
        parts |= {prefix + file.stem: _values_read(file.read_text(encoding="utf-8")) for file in folder.glob("*.md")}
    yield filled("narrator", parts)


def _tool_row(tool: Tool) -> tuple[str, str]:
    return f"`{tool.spec.name}({', '.join(tool.arguments.model_fields)})`", tool.spec.description


def _values_read(prompt: str) -> str:
    jinja = Environment()
    jinja.filters |= {"quoted": quoted, "allowed": allowed}
    return codes(sorted(meta.find_undeclared_variables(jinja.parse(prompt))))

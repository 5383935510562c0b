"""The manual stays short enough to read. Only what the code supplies is left out of the count."""

import ast
from pathlib import Path

from scripts.docs.markdown import NOTICE

ROOT = Path(__file__).parents[2]
MOST_WORDS = 20_000


def words_in(text):
    """As `wc -w` counts them, examples included, but without the bars that draw a table."""
    return sum(1 for word in text.split() if word != "|")


def prose_in(generator):
    """The strings that a generator writes straight to its page."""
    for node in ast.walk(ast.parse(generator.read_bytes())):
        if isinstance(node, ast.Yield):
            yield from (each.value for each in ast.walk(node) if isinstance(getattr(each, "value", None), str))


def hand_written():
    files = (*ROOT.glob("docs/**/*.md"), *ROOT.glob("scripts/docs/*.md"))
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    texts |= {file: " ".join(prose_in(file)) for file in ROOT.glob("scripts/docs/*.py")}
    is_generated = {file for file in ROOT.glob("docs/reference/*.md") if NOTICE in texts[file]}
    return {str(file.relative_to(ROOT)): words_in(text) for file, text in texts.items() if file not in is_generated}


def test_the_hand_written_manual_is_short():
    counts = hand_written()
    assert {"docs/index.md", "scripts/docs/limits.template.md"} <= counts.keys()
    assert counts["scripts/docs/settings.py"] > 0
    assert sum(counts.values()) <= MOST_WORDS, sorted(counts.items(), key=lambda each: -each[1])

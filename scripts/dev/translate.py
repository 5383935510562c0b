"""Updates each language's .po file from the source, and lists what is left to translate."""

import argparse
import ast
import importlib
import inspect
import pkgutil
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import get_args

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

import mud
from mud.content.extensions import STANDARD_FORMAT
from mud.content.values import DIRECTIONS, Attitude, Opening, Stat
from mud.engine.core.registry import CommandHandler, Registry
from mud.engine.verbs import all_verbs
from mud.engine.verbs.social.chat import CHANNELS
from mud.languages.catalogues import LANGUAGES, SOURCE_LANGUAGE, po_file
from mud.session import commands
from mud.session.commands.command import SlashCommand, declared_commands

SOURCE = Path(mud.__file__).parent
MARKERS = {"_": 1, "term": 1, "ngettext": 2}  # How many of its arguments are the message.
# Words that reach `term` in a variable, where no search of the source would find them.
TERMS = (
    *DIRECTIONS.values(),
    *("in", "out"),
    *(word for kind in (Stat, Opening, Attitude) for word in get_args(kind)),
    *CHANNELS,
    *("damaged", "fighting", "distracted", "worn", "wielded"),
    *("athletics", "stealth", "searching", "persuasion", "intimidation", "trickery"),
)


def source_messages() -> Catalog:
    messages = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        for message in _marked_in(path):
            messages.add(message, locations=[(path.relative_to(SOURCE).as_posix(), 0)])
    for verb in all_verbs():
        messages.add(verb.help_page, auto_comments=["A page of the help"])
        messages.add(verb.help, auto_comments=["Help for a verb"])
    for command in _slash_commands():
        # /help lists first lines, and shows one command's help by paragraphs.
        paragraphs = (" ".join(paragraph.split()) for paragraph in command.help.split("\n\n"))
        for words in (command.help.partition("\n")[0], *paragraphs):
            messages.add(words, auto_comments=[f"Help for /{command.name}"])
    for word in TERMS:
        messages.add(word, auto_comments=["A term"])
    return messages


def _slash_commands() -> Iterator[SlashCommand | CommandHandler]:
    yield from Registry(STANDARD_FORMAT).commands.values()
    for found in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        for _name, group in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            yield from declared_commands(group)


def _marked_in(path: Path) -> Iterator[str | tuple[str, ...]]:
    """Babel's own extractor misses some messages that are values of others."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in MARKERS:
            arguments = call.args[: MARKERS[call.func.id]]
            if forms := tuple(str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)):
                yield forms if len(forms) > 1 else forms[0]


def read_catalogue(code: str) -> Catalog:
    with po_file(code).open("rb") as file:
        return read_po(file)


def faults_in(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    for wanted in (message for message in source if message.id):
        found = catalogue.get(wanted.id)
        if not found or found.id != wanted.id or found.fuzzy or not all(_forms(found.string)):
            yield f"missing: {wanted.id!r}"
        elif any(_placeholders(form) != _placeholders(_forms(wanted.id)[-1]) for form in _filled_forms(found)):
            yield f"placeholders differ: {wanted.id!r}"
    yield from (f"stale: {message.id!r}" for message in catalogue if message.id and message.id not in source)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if isinstance(text, str | None) else tuple(text)


def _filled_forms(message: Message) -> tuple[str, ...]:
    """A singular may leave its count out, so only the last form is held to the source's."""
    return _forms(message.string)[-1:]


def _placeholders(template: str) -> set[tuple[str, str | None]] | None:
    """{Name} is {name} with a capital, so a translation may use either."""
    try:
        return {(name.lower(), spec) for _text, name, spec, _as in Formatter().parse(template) if name is not None}
    except ValueError:
        return None


def update(code: str, source: Catalog) -> list[str]:
    """Bring a catalogue in line with the source, and return what is left to do. A complete one is not rewritten."""
    catalogue = read_catalogue(code) if po_file(code).exists() else Catalog(code, header_comment="", fuzzy=False)
    if not any(faults_in(catalogue, source)):
        return []
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    written = BytesIO()
    write_po(written, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    # Babel fills the header with blanks for a translator's name and address.
    po_file(code).write_bytes(
        re.sub(rb'(?m)^"(?:Project|Report|POT?-|Last-|Language-Team|Generated).*\n', b"", written.getvalue())
    )
    return list(faults_in(catalogue, source))


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    codes, source = sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE}), source_messages()
    faults = [f"{po_file(code).name}: {fault}" for code in codes for fault in update(code, source)]
    print(*faults, f"{len(source)} messages, {len(faults)} to see to.", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

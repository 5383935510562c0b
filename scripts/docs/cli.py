"""cli.md: each subcommand of `mud`, from its argument parser."""

import argparse
from collections.abc import Iterator

from mud.cli.main import build_parser
from mud.cli.settings import Settings
from scripts.docs.markdown import codes, link, sentence, table

# More than this many settings are not worth naming one by one.
MOST_SETTINGS_NAMED = 12


def page() -> Iterator[str]:
    yield "# The `mud` command"
    yield "In a checkout it is `.venv/bin/mud`. `mud COMMAND --help` prints a command's part of this page."
    parser = build_parser()
    commands = list(_subcommands(parser, "mud"))
    flags = (action for action in parser._actions if action.option_strings and action.dest != "help")
    rows = [(link(f"`{name}`"), sentence(summary)) for _parser, name, summary in commands]
    yield table(
        ("command", "to"), [*rows, *((f"`mud {_as_typed(flag)}`", sentence(flag.help or "")) for flag in flags)]
    )
    for command in commands:
        yield from _section(*command)


def _subcommands(parser: argparse.ArgumentParser, name: str) -> Iterator[tuple[argparse.ArgumentParser, str, str]]:
    """Each one's parser, full name and summary."""
    for group in parser._actions:
        if isinstance(group, argparse._SubParsersAction):
            for choice in group._choices_actions:
                yield group.choices[choice.dest], f"{name} {choice.dest}", choice.help or ""


def _section(parser: argparse.ArgumentParser, name: str, summary: str) -> Iterator[str]:
    actions = [action for action in parser._actions if action.dest != "help" and action.help != argparse.SUPPRESS]
    groups = [action for action in actions if isinstance(action, argparse._SubParsersAction)]
    settings = [action for action in actions if _is_setting(action)]
    own = [action for action in actions if action not in (*groups, *settings)]
    yield f"{'#' * len(name.split())} `{name}`"
    yield sentence(summary)
    if not groups:
        arguments = [_as_typed(action) for action in own if not action.option_strings or action.required]
        options = ["[OPTIONS]"] * (len(arguments) < len(actions))
        yield f"```text\n{' '.join([name, *arguments, *options])}\n```"
    yield table(("argument", "meaning"), (_row(action) for action in own if action.help or action.choices))
    if len(settings) > MOST_SETTINGS_NAMED:
        yield f"It takes [settings](settings.md) as flags; `{name} --help` says which."
    elif [action.dest for action in settings] == ["config"]:
        yield "It reads `mud.toml`, or the file that `--config` names."
    elif settings:
        yield f"It takes the [settings](settings.md) {codes(action.option_strings[0] for action in settings)}."
    epilog = parser.epilog or ""
    yield f"```text\n{epilog}\n```" if "\n" in epilog else epilog
    for command in _subcommands(parser, name):
        yield from _section(*command)


def _is_setting(action: argparse.Action) -> bool:
    """Some commands have a flag of their own that is named like a setting."""
    field = Settings.model_fields.get(action.dest)
    is_described_alike = field is not None and (action.help or "").startswith((field.description or "")[:20])
    return action.dest == "config" or (bool(action.option_strings) and is_described_alike)


def _as_typed(action: argparse.Action) -> str:
    value = str(action.metavar or action.dest).upper()
    if action.option_strings:
        return action.option_strings[-1] if action.nargs == 0 else f"{action.option_strings[-1]} {value}"
    return {"?": f"[{value}]", "*": f"[{value} ...]", "+": f"{value} ..."}.get(str(action.nargs), value)


def _row(action: argparse.Action) -> tuple[str, str]:
    choices = f" One of {codes(action.choices)}." if action.choices else ""
    return f"`{_as_typed(action).strip('[]')}`", sentence(
        (action.help or "") % vars(action), action.choices or ()
    ) + choices

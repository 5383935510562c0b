"""`mud completion`: prints a shell's completion script, made from the argument parser."""

import argparse

import shtab

from mud.cli.main import build_parser

SHELLS = ("bash", "zsh", "fish")
PATH_METAVARS = ("PATH", "FILE", "SRC", "DEST", "SOURCE", "TARGET")
INSTALLING = """Save the script where the shell looks for it, and again after an upgrade:
  bash  mud completion bash > ~/.local/share/bash-completion/completions/mud
  zsh   mud completion zsh > ~/.zfunc/_mud      (with ~/.zfunc in $fpath)
  fish  mud completion fish > ~/.config/fish/completions/mud.fish"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", type=str.lower, choices=SHELLS, help="the shell to write it for")
    parser.epilog, parser.formatter_class = INSTALLING, argparse.RawDescriptionHelpFormatter


def run(arguments: argparse.Namespace) -> int:
    parser = build_parser()
    _offer_values(parser)
    print(shtab.complete(parser, arguments.shell))
    return 0


def _offer_values(parser: argparse.ArgumentParser) -> None:
    """Tell shtab which arguments are paths or have choices. Pydantic checks settings, so only their metavars say."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for subparser in action.choices.values():
                _offer_values(subparser)
        elif action.metavar == "DIR":
            vars(action)["complete"] = shtab.DIRECTORY
        elif action.metavar in PATH_METAVARS:
            vars(action)["complete"] = shtab.FILE
        elif isinstance(action.metavar, str) and "|" in action.metavar:
            action.choices = action.metavar.split("|")

"""`mud snapshot`: creates, lists, deletes and rolls back to named snapshots of the whole game."""

import argparse
import time

from mud.cli.databases import errors_as_failures, run_on_database
from mud.cli.settings import Settings, add_settings, read_settings
from mud.store import backups


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for name, act, summary in (
        ("create", _create, "take one, whether or not the server runs"),
        ("list", _list, "show them, oldest first"),
        ("rollback", _roll_back, "put the world and every character back; accounts, bans and the audit log stay"),
        ("delete", _delete, "delete one"),
    ):
        action = actions.add_parser(name, help=summary)
        action.set_defaults(act=act, name="")
        if act is not _list:
            action.add_argument("name", metavar="NAME", nargs="?" if act is _create else None, default="")
        add_settings(action, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    with errors_as_failures():
        arguments.act(read_settings(arguments), arguments.name)
    return 0


def _create(settings: Settings, name: str) -> None:
    path = run_on_database(settings, lambda database: backups.take_snapshot(database, settings.data, name))
    print(f"Took the snapshot {path.stem}")


def _list(settings: Settings, _name: str) -> None:
    found = backups.snapshots(settings.data)
    for path in found:
        taken = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(path.stat().st_mtime))
        print(f"{taken}  {path.stat().st_size // 1024:>8} KiB  {path.stem}")
    if not found:
        print(f"There are no snapshots in {settings.data}. `mud snapshot create` takes one.")


def _roll_back(settings: Settings, name: str) -> None:
    before = run_on_database(settings, lambda database: backups.roll_back(database, settings.data, name))
    print(f"Rolled back to {name}. To take that back: mud snapshot rollback {before.stem}")


def _delete(settings: Settings, name: str) -> None:
    backups.find_snapshot(settings.data, name).unlink()
    print(f"Deleted the snapshot {name}")

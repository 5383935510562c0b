"""`mud admin grant NAME`: makes an account an admin, whether or not the server runs."""

import argparse
import asyncio

from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings
from mud.store import StoreError, open_store


def configure(parser: argparse.ArgumentParser) -> None:
    grant = parser.add_subparsers(required=True, metavar="ACTION").add_parser("grant", help="make an account an admin")
    grant.add_argument("name", metavar="NAME", help="an account that exists")
    add_settings(grant, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    try:
        asyncio.run(_grant(arguments.name, read_settings(arguments)))
    except StoreError as error:
        raise Failure(str(error)) from None
    print(f"{arguments.name} is an admin from their next login.")
    return 0


async def _grant(name: str, settings: Settings) -> None:
    store = await open_store(settings.db, settings.data, exclusive=False)
    try:
        if not await store.accounts.set_role(name, "admin"):
            raise Failure(f"No account is called {name}. Connect and create it first.")
    finally:
        await store.close()

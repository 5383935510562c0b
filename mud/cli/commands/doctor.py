"""`mud doctor`: tests what `mud serve` would need with the same settings, and says how to fix each problem."""

import argparse
import asyncio

from mud.cli.diagnostics.findings import Finding, catch_failures, ok
from mud.cli.diagnostics.models import check_embedder, check_media, check_narrator
from mud.cli.diagnostics.ports import check_exposure, check_keys, check_ports
from mud.cli.diagnostics.storage import check_data, check_database, check_world_files
from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings, settings_file
from mud.session.terminal.text import plain


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, *Settings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    try:
        settings = read_settings(arguments)
    except Failure as failure:
        _show(Finding("FAIL", "settings", f"{failure} Nothing else was tried."))
        return 1
    file = settings_file(arguments)
    _show(ok("settings", f"from {file}" if file else "no mud.toml here, so flags, variables and defaults"))
    faults = asyncio.run(_run_checks(settings))
    print(f"\nMend the {'line' if faults == 1 else f'{faults} lines'} marked FAIL." if faults else "\nReady to serve.")
    return 1 if faults else 0


async def _run_checks(settings: Settings) -> int:
    checks = {
        "world": check_world_files(settings),
        "data": check_data(settings),
        "database": check_database(settings),
        "ports": check_ports(settings),
        "keys": check_keys(settings),
        "exposure": check_exposure(settings),
        "narrator": check_narrator(settings),
        "embedder": check_embedder(settings),
        "media": check_media(settings),
    }
    faults = 0
    for subject, check in checks.items():
        async for finding in catch_failures(subject, check):
            _show(finding)
            faults += finding.verdict == "FAIL"
    return faults


def _show(finding: Finding) -> None:
    message = plain(finding.message).replace("\n", "\n" + " " * 16)
    print(f"{finding.verdict:<6}{finding.subject:<10}{message}", flush=True)

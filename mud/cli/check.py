"""`mud check DIR`: validates a world."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from mud.content.loading import Report, check_world


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder that holds world.yaml")
    parser.add_argument("--json", action="store_true", help="print counts, errors and warnings as JSON")


def run(arguments: argparse.Namespace) -> int:
    report = check_world(arguments.folder)
    print(_as_json(report) if arguments.json else _as_text(report))
    return 1 if report.errors else 0


def _as_json(report: Report) -> str:
    errors = [asdict(problem) for problem in report.errors]
    warnings = [asdict(problem) for problem in report.warnings]
    return json.dumps({**report.counts, "errors": errors, "warnings": warnings})


def _as_text(report: Report) -> str:
    lines = [
        f"{problem.file}:{problem.line}: {severity}: {problem.message}"
        for severity, problems in (("warning", report.warnings), ("error", report.errors))
        for problem in problems
    ]
    totals = {**report.counts, "errors": len(report.errors), "warnings": len(report.warnings)}
    summary = ", ".join(f"{count} {kind.removesuffix('s') if count == 1 else kind}" for kind, count in totals.items())
    return "\n".join([*lines, summary.replace("npc", "NPC")])

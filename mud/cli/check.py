"""`mud check DIR`: validates a world."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from mud.agent.skills import load_skills
from mud.content.loading import check_world
from mud.content.problems import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder that holds world.yaml")
    parser.add_argument("--json", action="store_true", help="print counts, errors and warnings as JSON")


def run(arguments: argparse.Namespace) -> int:
    report = check_world(arguments.folder)
    skills = load_skills(arguments.folder / "skills")
    errors = report.errors + [Problem(str(found.file), found.line, found.message) for found in skills.problems]
    show = _as_json if arguments.json else _as_text
    # Messages quote the author's words, which the terminal's encoding may lack.
    encoding = sys.stdout.encoding
    print(show(report.counts, errors, report.warnings).encode(encoding, "backslashreplace").decode(encoding))
    return 1 if errors else 0


def _as_json(counts: dict[str, int], errors: list[Problem], warnings: list[Problem]) -> str:
    return json.dumps({**counts, "errors": list(map(asdict, errors)), "warnings": list(map(asdict, warnings))})


def _as_text(counts: dict[str, int], errors: list[Problem], warnings: list[Problem]) -> str:
    lines = [
        f"{problem.file}:{problem.line}: {severity}: {problem.message}"
        for severity, problems in (("warning", warnings), ("error", errors))
        for problem in problems
    ]
    totals = {**counts, "errors": len(errors), "warnings": len(warnings)}
    summary = ", ".join(f"{count} {kind.removesuffix('s') if count == 1 else kind}" for kind, count in totals.items())
    return "\n".join([*lines, summary.replace("npc", "NPC")])

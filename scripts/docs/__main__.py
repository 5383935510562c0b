"""Writes docs/reference from the code: python -m scripts.docs [--check]

With --check it writes nothing, shows what would change, and fails if anything would.
"""

import argparse
import difflib
import sys

from scripts.docs import api, cli, commands, http_routes, limits, narrator, providers, settings, world_format
from scripts.docs.markdown import NOTICE, ROOT

FOLDER = ROOT / "docs" / "reference"
PAGES = {
    "commands.md": commands.page,
    "cli.md": cli.page,
    "settings.md": settings.page,
    "world-format.md": world_format.page,
    "api.md": api.page,
    "limits.md": limits.page,
    "http.md": http_routes.page,
    "providers.md": providers.page,
    "narrator.md": narrator.page,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    stale = []
    for name, page in PAGES.items():
        path, text = FOLDER / name, "\n\n".join(filter(None, (*page(), NOTICE))) + "\n"
        committed = path.read_text(encoding="utf-8") if path.exists() else ""
        if not only_check:
            path.write_text(text, encoding="utf-8")
        elif text != committed:
            stale.append(name)
            sys.stdout.writelines(difflib.unified_diff(committed.splitlines(True), text.splitlines(True), name, n=0))
    if stale:
        print(f"Out of date: {', '.join(stale)}. Run `python -m scripts.docs`, and commit the result.")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())

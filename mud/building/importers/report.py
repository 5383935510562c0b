"""The import report: what could not be read, what was repaired, and what has no equivalent here."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

REPORT_FILE = "import-report.md"


class WorldImportError(Exception):
    """A world cannot be imported. The message is shown to the person who ran the import."""


@dataclass
class ImportReport:
    """The counts, omissions and warnings collected during an import."""

    counts: dict[str, int] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    unreadable: list[str] = field(default_factory=list)

    def leave_out(self, what: str, count: int = 1) -> None:
        """Count a feature that has no equivalent here."""
        if count:
            self.left_out[what] += count

    def warn(self, kind: str, where: str, detail: str) -> None:
        self.warnings[kind].append(f"{where}: {detail}")

    def include(self, other: "ImportReport") -> None:
        self.left_out.update(other.left_out)
        self.unreadable += other.unreadable
        for kind, found in other.warnings.items():
            self.warnings[kind] += found

    def summary(self) -> str:
        """The short form, for the terminal."""
        lines = [self._totals()]
        if self.left_out:
            lines += ["", "Left out, having no counterpart:"]
            lines += [f"{count:>9,}  {what}" for what, count in self.left_out.most_common()]
        if self.warnings:
            lines.append("")
        for kind, found in self.warnings.items():
            lines += [f"warning: {kind}: {len(found):,}", f"    {found[0]}{', and more' if found[1:] else ''}"]
        return "\n".join(lines)

    def as_markdown(self) -> str:
        """The full form, for import-report.md."""
        lines = ["# Import report", "", self._totals()]
        if self.left_out:
            lines += ["", "## Left out, having no counterpart", "", "| what | count |", "|---|---|"]
            lines += [f"| {what} | {count:,} |" for what, count in self.left_out.most_common()]
        for kind, found in self.warnings.items():
            lines += ["", f"## Warning: {kind} ({len(found):,})", "", *(f"    {one}" for one in found)]
        return "\n".join([*lines, ""])

    def _totals(self) -> str:
        totals = (f"{count:,} {kind.removesuffix('s') if count == 1 else kind}" for kind, count in self.counts.items())
        return f"Read {', '.join(totals)}."

"""limits.md: the rows of limits.template.md with the code's own values, then every other constant that is a bound.

In the template, `{{longest_line}}` is a setting's default, and `{{sessions.MOST_SESSIONS}}` a constant, by the end of
its dotted path. `:bytes` or `:seconds` after either writes it in a fitting unit.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mud.cli.settings import Settings
from mud.session.limits import LimitSettings
from scripts.docs.markdown import ROOT, number, table

TEMPLATE = Path(__file__).with_name("limits.template.md")
UNITS: dict[str, dict[str, float]] = {
    "bytes": {"MiB": 2**20, "MB": 10**6, "KiB": 2**10, "kB": 1000, "bytes": 1},
    "seconds": {"days": 86_400, "h": 3600, "min": 60, "s": 1, "ms": 0.001},
}

_BLANK = re.compile(r"\{\{([\w.]+)(?::(\w+))?\}\}")
_BOUND = re.compile(r"(MOST|MAX|LONGEST|LARGEST|DEEPEST|KEPT)_")


def page() -> Iterator[str]:
    constants = dict(_constants())
    shown = set()

    def fill(blank: re.Match[str]) -> str:
        name, unit = blank.groups()
        if "." not in name:
            shown.add(name)
            return in_units(Settings.model_fields[name].default, unit)
        paths = [path for path in constants if f".{path}".endswith(f".{name}")]
        if len(paths) != 1:
            raise ValueError(f"{TEMPLATE.name}: {name} must name one constant, and names {paths}.")
        shown.update(paths)
        return in_units(constants[paths[0]], unit)

    yield _BLANK.sub(fill, TEMPLATE.read_text(encoding="utf-8")).strip()
    if missing := LimitSettings.model_fields.keys() - shown - {"no_throttle"}:
        raise ValueError(f"{TEMPLATE.name} needs a row for {', '.join(sorted(missing))}.")
    modules: dict[str, list[str]] = {}
    for path, value in constants.items():
        module, _, name = path.rpartition(".")
        if _BOUND.match(name) and path not in shown:
            modules.setdefault(module, []).append(f"`{name}` {number(value)}")
    yield table(("module", "bounds"), ((f"`{module}`", ", ".join(bounds)) for module, bounds in modules.items()))


def in_units(value: float, kind: str | None) -> str:
    """The value in the largest unit that it is a whole number of, and more than one of."""
    for unit, size in UNITS[kind].items() if kind else ():
        count = round(value / size, 6)
        if count == int(count) and (count > 1 or (count == 1 and unit != "days")):
            return f"{number(count)} {unit}"
    return number(value)


def _constants() -> Iterator[tuple[str, float]]:
    """Each number that a module or a class names. The source is read, since some modules need optional libraries."""
    for file in sorted((*ROOT.glob("mud/**/*.py"), *ROOT.glob("memory/**/*.py"))):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        yield from _numbers_in(ast.parse(file.read_bytes()).body, module)


def _numbers_in(body: list[ast.stmt], path: str) -> Iterator[tuple[str, float]]:
    known: dict[str, float] = {}
    for statement in body:
        match statement:
            case ast.ClassDef():
                yield from _numbers_in(statement.body, f"{path}.{statement.name}")
            case ast.Assign([ast.Name(name)], ast.Call(keywords=keywords)):
                for keyword in keywords:
                    if isinstance(keyword.value, ast.Constant) and isinstance(keyword.value.value, int):
                        yield f"{path}.{name}.{keyword.arg}", keyword.value.value
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                with suppress(NameError):  # It needs something other than the numbers above it.
                    if isinstance(value, ast.Constant | ast.BinOp | ast.Name):
                        result = eval(ast.unparse(value), {"__builtins__": {}}, known)
                        if isinstance(result, int | float):
                            known[name] = result
                            yield f"{path}.{name}", result

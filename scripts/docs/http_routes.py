"""http.md: the web port's routes from their table and docstrings, and the metrics from their collector."""

import ast
import inspect
from collections.abc import Iterator

from mud.net.web.app import ROUTES
from mud.net.web.routes import monitoring
from scripts.docs.markdown import codes, filled, table

# What Prometheus adds to a metric's name.
SUFFIXES = {"Gauge": [""], "Counter": ["_total"], "Summary": ["_count", "_sum"]}


def page() -> Iterator[str]:
    routes = table(("route", "what it is"), _routes())
    yield filled("http", {"routes": routes, "metrics": table(("metric", "labels", "meaning"), _metrics())})


def _routes() -> Iterator[tuple[str, str]]:
    by_meaning: dict[str, list[str]] = {}
    for route in ROUTES:
        if not (meaning := inspect.getdoc(route.handler)):
            raise ValueError(f"The handler of {route.path} needs a docstring.")
        by_meaning.setdefault(meaning.partition("\n\n")[0], []).append(f"`{route.method} {route.path}`")
    return (("<br>".join(routes), meaning) for meaning, routes in by_meaning.items())


def _metrics() -> Iterator[tuple[str, str, str]]:
    """The source is read, since a running game gives some metrics only when it has an API."""
    calls = (node for node in ast.walk(ast.parse(inspect.getsource(monitoring))) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        match call:
            case ast.Call(ast.Name(family), [ast.Constant(str(name)), ast.Constant(str(meaning)), *_]):
                if suffixes := SUFFIXES.get(family.removesuffix("MetricFamily")):
                    labels = next((ast.literal_eval(each.value) for each in call.keywords if each.arg == "labels"), ())
                    yield codes(name + suffix for suffix in suffixes), codes(labels), meaning

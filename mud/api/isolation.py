"""Wrappers that confine an exception in a plug-in's code, and name the plug-in in the log."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from mud.engine.core.outcomes import Refusal
from mud.engine.core.registry import PluginFailed
from mud.engine.core.turn import Turn
from mud.engine.core.view import View

FAULTS = (Exception, SystemExit)  # A plug-in's sys.exit() must not stop the server.

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def failing_the_turn(plugin: str, function: Callable[..., Any]) -> Callable[..., None]:
    """For code that changes the world. An exception takes its turn back."""

    @wraps(function)
    def run(turn: Turn, /, *arguments: object, **named: object) -> None:
        try:
            # Text is otherwise rendered after the turn is stored, too late to take back a template with a slip in it.
            try:
                function(turn, *arguments, **named)
            except Refusal as refusal:
                str(refusal.reason)
                raise
            turn.render_texts()
        except (Refusal, PluginFailed):
            raise
        except FAULTS as error:
            raise PluginFailed(plugin) from error

    return run


def with_fallback(plugin: str, function: Callable[..., Result], fallback: Result) -> Callable[..., Result]:
    """For code that only reads, and is also called outside turns. An exception gives the fallback."""

    @wraps(function)
    def run(view: View, /, *arguments: object) -> Result:
        try:
            return function(view, *arguments)
        except FAULTS as error:
            if isinstance(view, Turn) and _can_be_lost(view):
                if isinstance(error, Refusal | PluginFailed):
                    raise
                raise PluginFailed(plugin) from error
            log.exception("The plug-in %s failed in %s.", plugin, _name_of(function))
            return fallback

    return run


def as_listener(plugin: str, function: Callable[..., Any]) -> Callable[..., None]:
    """Like `failing_the_turn`, but in a turn that must go through, only the listener's own work is taken back."""
    listener = failing_the_turn(plugin, function)

    def run(turn: Turn, event: object) -> None:
        try:
            with turn.all_or_nothing():
                listener(turn, event)
        except (Refusal, PluginFailed) as error:
            if _can_be_lost(turn):
                raise
            if isinstance(error, PluginFailed):
                log.exception("The plug-in %s failed in %s.", plugin, _name_of(function))

    return run


def _can_be_lost(turn: Turn) -> bool:
    """Logging in and out, loading and repairing must work whatever a plug-in does."""
    return turn.kind in ("action", "timer")


def _name_of(function: Callable[..., object]) -> str:
    return getattr(function, "__name__", repr(function))

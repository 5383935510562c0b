"""`Plugin`, whose decorators register a plug-in's functions."""

from __future__ import annotations

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from mud.api.commands import Caller
from mud.api.isolation import FAULTS, as_listener, failing_the_turn, with_fallback
from mud.api.signatures import (
    argument_type,
    check_tool_parameters,
    checked_name,
    checked_type,
    help_of,
    parameters_of,
    slots_of,
)
from mud.api.state import Entry, Section, StateVar, Timer, V, seconds_of
from mud.content.extensions import WorldCheck
from mud.content.values import Definition, Id
from mud.content.world import World
from mud.engine.core.grammar import Nature, Noun, Verb, Words
from mud.engine.core.outcomes import Event, Refusal
from mud.engine.core.registry import CommandHandler, PluginFailed, Registration, TimerHandler
from mud.engine.core.things import Item
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.text import Text

if TYPE_CHECKING:  # Importing it would make `mud check` load the database's libraries.
    from mud.saves import Saveable

LONGEST_SCENE_NOTE = 500

TurnFunction = TypeVar("TurnFunction", bound=Callable[..., None])
ConditionFunction = TypeVar("ConditionFunction", bound=Callable[[View, Any], bool])
Listener = TypeVar("Listener", bound=Callable[[Turn, Event], None])
NoteFunction = TypeVar("NoteFunction", bound=Callable[[View], Text | str | None])
DisplayFunction = TypeVar("DisplayFunction", bound=Callable[[View], Iterable[Item]])
CheckFunction = TypeVar("CheckFunction", bound=Callable[[World], Iterable[tuple[str, str]]])
CommandFunction = TypeVar("CommandFunction", bound=Callable[[Caller, str], Awaitable[None] | None])
SaveableClass = TypeVar("SaveableClass", bound="type[Saveable]")
Value = TypeVar("Value")


class Plugin:
    """A named set of additions to the game. A plug-in's module has one, called `plugin`.

    It holds declarations only, and does nothing until a game is started with it. `name`, of `a-z`, digits and `_`, is
    part of its stored state's keys, so it must not change. `title` heads its verbs in `help`. A verb, effect,
    condition, timer or tool is named after its function, less any final `_`.
    """

    def __init__(self, name: str, *, title: str = "") -> None:
        self.name = checked_name(name)
        self.title = title or name.replace("_", " ").capitalize()
        self.registration = Registration(self.name)
        self._states: dict[str, StateVar[Any]] = {}

    def verb(
        self, *phrasings: str, nature: Nature = "act", chat: bool = False, risky: bool = False, **slots: Noun | Words
    ) -> Callable[[TurnFunction], TurnFunction]:
        """Add a command. In a phrasing, `a|b` is either word, `a?` may be left out, and `{name}` is a parameter.

        The function takes the turn and the slots; one that some phrasing lacks needs a default. Its docstring is its
        help, and tells the narrator what it is for. A Chinese phrasing has spaces only between its parts.

        | a parameter's type | takes |
        |---|---|
        | `Item`, `Npc`, `Character`, `Door`, a union of them, or `Thing` | something in reach, held or not |
        | `int` | digits, or a small number's word |
        | `Literal["worm", "fly"]` | one of those |
        | `str` | any words, up to a full stop or `then` |

        A keyword with the slot's name replaces that: `item=HELD`, or `SPEECH`, a `Noun` or a `Words`.

        | option | means |
        |---|---|
        | `nature="look"` | It changes nothing, so a typo of it runs without asking. |
        | `nature="aside"` | It is out of character: the narrator cannot run it, and no load takes it back. |
        | `risky=True` | It is costly, so an abbreviation never runs it. |
        | `chat=True` | It is only talk, so it need not wait for the narrator, and NPCs may use it. |

        A world's interactions come ahead of a plug-in's phrasing, and that comes ahead of a built-in one with as many
        words. A function may take the name of a verb that has no rule of its own, such as `dig`, and replaces it.
        """
        if nature not in ("act", "look", "aside") or any(map(callable, phrasings)):
            raise TypeError('write @plugin.verb("PHRASING"), with a nature of "act", "look" or "aside" if any')

        def register(function: TurnFunction) -> TurnFunction:
            name, found = checked_name(function.__name__), slots_of(function, phrasings, slots)
            carry_out = failing_the_turn(self.name, function)
            carry_out.__doc__ = " ".join(help_of(function).split())
            folded = tuple(re.sub(r"(?<![{\w])\w+", lambda word: word[0].casefold(), each) for each in phrasings)
            guarded = {slot: self._guarded(kind) for slot, kind in found.items()}
            verb = Verb(name, carry_out, folded, guarded, nature, chat, risky=risky, plugin=self.name, page=self.title)
            self._add(self.registration.verbs, "verb", name, verb)
            return function

        return register

    def effect(self, function: TurnFunction) -> TurnFunction:
        """Add a key for `do` lists. The function takes the turn and the key's value, whose annotation is its schema.

        That is `int`, `float`, `bool`, `str`, a lower-case `Literal`, `Name`, `Prose`, `Duration`, an id type,
        `Effect`, `Condition` or a `Definition`; or `tuple[X, ...]`, `dict[str, X]` or `X | None` of those. For several
        values use a `Definition`, and for none a `bool`, as in `rain: true`.
        """
        name = checked_name(function.__name__)
        self._add(self.registration.effect_types, "effect", name, argument_type(function))
        self.registration.effects[name] = failing_the_turn(self.name, function)
        return function

    def condition(self, function: ConditionFunction) -> ConditionFunction:
        """Add a key for `when` lists. The function takes a view and the key's value, and says whether it holds."""
        name = checked_name(function.__name__)
        self._add(self.registration.condition_types, "condition", name, argument_type(function))
        self.registration.conditions[name] = with_fallback(self.name, function, False)
        return function

    def section(self, name: str, model: type[Entry]) -> Section[Entry]:
        """Add a top-level key to area files, which maps ids, unique in the world, to entries of this model."""
        if not (isinstance(model, type) and issubclass(model, Definition)):
            raise TypeError(f"the model of the section {name} must be a subclass of Definition")
        entries = dict[Id, checked_type(model, model.__name__)]  # type: ignore[valid-type, misc]
        self._add(self.registration.section_types, "section", checked_name(name), entries)
        return Section(checked_name(name))

    def check(self, function: CheckFunction) -> CheckFunction:
        """Add errors to `mud check` and to every load. The function takes the world, and yields (id, message).

        The id gives the file and line. It runs once the world has no other error.
        """
        self.registration.error_checks.append(self._guarded_check(function))
        return function

    def warning(self, function: CheckFunction) -> CheckFunction:
        """Like `check`, for what is doubtful but does not keep the world from loading."""
        self.registration.warning_checks.append(self._guarded_check(function))
        return function

    def state(self, name: str, *, default: V, shared: bool = False) -> StateVar[V]:
        """Declare journalled state: each character's own, or the world's if it is `shared`.

        Its values have the default's type: `bool`, `int`, `float`, `str`, or a tuple of those.
        """
        state = StateVar(f"{self.name}.{checked_name(name)}", default, shared)
        self._add(self._states, "state", checked_name(name), state)
        return state

    @overload
    def timer(self, function: Callable[..., None], /) -> Timer: ...

    @overload
    def timer(self, /, *, shared: bool) -> Callable[[Callable[..., None]], Timer]: ...

    def timer(
        self, function: Callable[..., None] | None = None, /, *, shared: bool = False
    ) -> Timer | Callable[[Callable[..., None]], Timer]:
        """Make a `Timer` of a function, which takes the turn and, if it likes, the timer's key."""

        def register(function: Callable[..., None]) -> Timer:
            return Timer(self._add_timer(function, None), shared)

        return register(function) if function else register

    def every(self, interval: str | float) -> Callable[[TurnFunction], TurnFunction]:
        """Run a function at intervals, such as "10m", from when a player first enters.

        Its turn, like a shared timer's, has no actor and no room, so use shared state, `tell(to=...)` and `tell_room`.
        """
        seconds = seconds_of(interval)

        def register(function: TurnFunction) -> TurnFunction:
            self._add_timer(function, seconds)
            return function

        return register

    def on(self, *events: str) -> Callable[[Listener], Listener]:
        """Listen for events, such as "enter" or "take". The function takes the turn and the `Event`.

        It runs in the same turn, after the world's triggers, and the actor may be an NPC. A `Refusal` takes back the
        whole action. Any name may be an event, so a misspelt one is no error: its listener never runs.
        """
        if not events or not all(isinstance(event, str) for event in events):
            raise TypeError('a listener needs the names of its events, as in @plugin.on("take")')

        def register(function: Listener) -> Listener:
            if len(parameters_of(function)) != 1:
                raise TypeError(f"{function.__name__} needs two parameters: the turn and the event")
            self.registration.listeners += [(event, as_listener(self.name, function)) for event in events]
            return function

        return register

    def scene(self, function: NoteFunction) -> NoteFunction:
        """Add a line to the narrator's scene. The function takes a player's view, and gives the line or None.

        The line is quoted as data in each prompt. Put no secret in it.
        """

        @wraps(function)
        def notes(view: View) -> Sequence[str]:
            note = function(view)
            return [" ".join(str(note).split())[:LONGEST_SCENE_NOTE]] if note else []

        self.registration.scene_notes.append(with_fallback(self.name, notes, ()))
        return function

    def display(self, function: DisplayFunction) -> DisplayFunction:
        """Let players examine samples of items, such as a shop's wares. The function takes a view, and gives them."""
        samples: Callable[[View], Sequence[Item]] = wraps(function)(lambda view: list(function(view)))
        self.registration.displays.append(with_fallback(self.name, samples, ()))
        return function

    def tool(self, function: TurnFunction) -> TurnFunction:
        """Give the narrator a tool. The function takes a turn of the player's, and annotated parameters.

        Those are `str`, `int`, `float`, `bool`, `Literal` or tuples; `Annotated[int, "How many"]` describes one. Its
        docstring tells the model when to call it. The model gets back what the player was told, or the refusal.
        """
        help_of(function)
        check_tool_parameters(function)
        self._add(
            self.registration.tools, "tool", checked_name(function.__name__), failing_the_turn(self.name, function)
        )
        return function

    def command(
        self,
        name: str,
        usage: str = "",
        *,
        aliases: tuple[str, ...] = (),
        role: Literal["player", "builder", "admin"] = "player",
        needs_database: bool = True,
    ) -> Callable[[CommandFunction], CommandFunction]:
        """Add `/name`, for those with at least this role. The function takes the `Caller` and the rest of the line.

        It may be async. Its docstring is its help, and a `Refusal` is shown to the player. The narrator can never run
        it. One that needs no database also runs while play is paused; it is for every player, is not async, and runs no
        turn.
        """
        if not all(isinstance(each, str) and re.fullmatch(r"\w[\w-]{0,39}", each) for each in (name, *aliases)):
            raise ValueError('a slash command needs a name without the slash, as in @plugin.command("board")')
        if role not in ("player", "builder", "admin"):
            raise ValueError(f"{role!r} is not a role: use player, builder or admin")
        first, *others = (each.casefold() for each in (name, *aliases))

        def register(function: CommandFunction) -> CommandFunction:
            if not needs_database and (role != "player" or inspect.iscoroutinefunction(function)):
                raise ValueError("a command with needs_database=False can be neither async nor kept to a role")

            async def run(caller: Caller, argument: str) -> None:
                try:
                    try:
                        if inspect.isawaitable(result := function(caller, argument)):
                            await result
                    except Refusal as refusal:
                        caller.tell(refusal.reason)
                except FAULTS as error:
                    raise PluginFailed(self.name) from error

            command = CommandHandler(first, usage, tuple(others), role, help_of(function), run, needs_database)
            for each in (first, *others):
                self._add(self.registration.commands, "slash command", each, command)
            return function

        return register

    def saveable(self, kind: SaveableClass) -> SaveableClass:
        """Give each character an instance of a `mud.saves.Saveable` class, made with no arguments.

        It is for data that is any JSON, or needs versions. It is stored after each line that they type, restored when
        they log in, and part of their saves. Only slash commands can reach it, and it is no part of a turn: a change to
        it alone is not a step for /undo. Prefer state where that will do.
        """
        methods = (getattr(kind, name, None) for name in ("capture_state", "restore_state"))
        if not isinstance(save_id := getattr(kind, "save_id", None), str) or not all(map(callable, methods)):
            raise TypeError(f"{kind.__name__} needs a class attribute save_id, capture_state() and restore_state()")
        factory: Callable[[], Any] = kind
        self._add(self.registration.saveables, "Saveable", save_id, factory)
        return kind

    def _add(self, table: dict[str, Value], what: str, name: str, value: Value) -> None:
        if name in table:
            raise ValueError(f"{self.name} already has the {what} {name!r}")
        table[name] = value

    def _add_timer(self, function: Callable[..., None], interval: float | None) -> str:
        name, run = f"{self.name}.{checked_name(function.__name__)}", failing_the_turn(self.name, function)
        handler = TimerHandler(run if parameters_of(function) else lambda turn, _key: run(turn), interval)
        self._add(self.registration.timers, "timer", name, handler)
        return name

    def _guarded(self, slot: Noun | Words) -> Noun | Words:
        """The parser calls a slot's functions outside any turn."""

        def guard(function: Callable[..., Any], fallback: object) -> Callable[..., Any]:
            is_the_engines = function.__module__.startswith(("mud.engine.", "mud.api."))
            return function if is_the_engines else with_fallback(self.name, function, fallback)

        if isinstance(slot, Words):
            return replace(slot, read=guard(slot.read, None))
        return replace(slot, fits=guard(slot.fits, False), among=guard(slot.among, ()))

    def _guarded_check(self, function: WorldCheck) -> WorldCheck:
        def findings(world: World) -> list[tuple[str, str]]:
            try:
                return [(str(id_), str(message)) for id_, message in function(world)]
            except FAULTS as error:
                return [("", f"the plug-in {self.name} failed in {function.__name__}: {type(error).__name__}: {error}")]

        return findings

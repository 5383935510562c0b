"""The narrator's tools. Each tool's docstring is sent to the model with every request."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter, signature, unwrap
from typing import Annotated, get_type_hints

from mud.agent.tools import Tool, ToolError, finish, lookup, tool
from mud.character_memory.messages import EMPTY_TOOL_RESULT
from mud.engine import improvisation
from mud.engine.scene import scene_of
from mud.engine.words import SMALL_WORDS, words_of
from mud.narrator.command_checks import action_key, contradicts_line
from mud.narrator.narration import ActionResult, Narration
from mud.narrator.templates import quoted
from mud.narrator.tool_styles.prompt import describe_scene, ready_actions

ROLLED = "That has been rolled for. Tell how it went."
NOTHING_REMEMBERED = "Nothing is remembered about that."


async def mud_action(
    turn: Narration, /, command: Annotated[str, "Such as: take lantern. Or the id of a special action."]
) -> str:
    """Run one in-world command for the player, as they would type it. The player sees the result word for word."""
    if contradicts_line(turn.view, turn.handoff, command):
        raise ToolError("The player's words refuse, ask about, wish for or recall that. They did not do it.")
    if not await turn.services.moderator.allows(command):
        raise ToolError("Those words are not allowed here.")
    if (deed := action_key(turn.view, command)) in turn.rolled_for:
        raise ToolError(ROLLED)
    room, actions = turn.view.room, ready_actions(turn.view)
    result = _result_noting_rolls(turn, deed, partial(turn.act, command))
    if turn.view.room != room:
        return f"{result}\n\n{describe_scene(turn)}"
    opened = (f"{name}: {means}" for name, means in ready_actions(turn.view).items() if name not in actions)
    return "\n(Now possible) ".join([result, *opened])


def attempt_obstacle(
    turn: Narration,
    /,
    name: Annotated[str, "The obstacle's id"],
    stat: Annotated[str, "One of the scene's stats"],
    using: Annotated[tuple[str, ...], "Things in reach that the player uses"] = (),
    help_given: Annotated[int, "How apt the idea is, from 0 to 4"] = 0,
) -> str:
    """Roll for the player's own way past one of the scene's obstacles. Once a turn."""
    if name in turn.rolled_for:
        raise ToolError(ROLLED)
    attempt = partial(
        improvisation.attempt_obstacle, name=name, stat=stat.casefold(), using=using, help_given=help_given
    )
    return _result_noting_rolls(turn, name, partial(turn.run, attempt))


async def leave_mark(turn: Narration, /, text: Annotated[str, "Such as: The table is overturned."]) -> str:
    """Keep a small, lasting change that the player has made to this place. Everyone who comes here will see it."""
    await _check_words(turn, text)
    return _result(turn.run(partial(improvisation.leave_mark, text=text)))


async def add_detail(
    turn: Narration, /, name: Annotated[str, "A word or two"], text: Annotated[str, "What examining it shows"]
) -> str:
    """Keep the description of a harmless piece of scenery that nobody has described. The player is not shown it."""
    await _check_words(turn, name, text)
    return _result(turn.run(partial(improvisation.add_detail, name=name, text=text)))


def nudge_attitude(turn: Narration, /, name: Annotated[str, "Who"], step: Annotated[int, "1 or -1"]) -> str:
    """Have someone here think a little better or worse of the player, when the player has earned it."""
    return _result(turn.run(partial(improvisation.nudge_attitude, name=name, step=step)))


def find_trifle(turn: Narration, /) -> str:
    """Let a player who looks somewhere likely find a worthless oddment. The game chooses it."""
    return _result(turn.run(improvisation.find_trifle))


def inspect(turn: Narration, /, name: Annotated[str, "A thing or person; omit for the whole scene"] = "") -> str:
    """Look something up for yourself. The player does nothing and sees nothing."""
    if not (sought := set(words_of(name)) - SMALL_WORDS):
        return describe_scene(turn)
    scene = scene_of(turn.view)
    everything = (*scene.things, *scene.details, *scene.people, *scene.carried)
    if not (found := [seen for seen in everything if sought <= seen.words or name == seen.id]):
        raise ToolError("Nothing of that name is in sight.")
    return "\n".join(f"{seen.name}: {quoted(seen.description)}" for seen in found)


async def recall(turn: Narration, /, query: str) -> str:
    """Search what this player has said, done and been told."""
    return _listed(await turn.memory.recall(query))


async def search_history(turn: Narration, /, query: str) -> str:
    """Search the dated summaries of this player's older play."""
    return _listed(await turn.memory.search_history(query))


def plugin_tool(name: str, function: Callable[..., None]) -> Tool:
    """The tool for a plug-in's function, which takes a `Turn` and runs as one of the player's."""

    async def call(turn: Narration, /, **arguments: object) -> str:
        if name in turn.rolled_for:
            raise ToolError(ROLLED)
        words = " ".join(str(value) for value in arguments.values() if isinstance(value, str | list | tuple))
        if words and not await turn.services.moderator.allows(words):
            raise ToolError("Those words are not allowed here.")
        return _result_noting_rolls(turn, name, partial(turn.run, partial(function, **arguments)))

    hints = get_type_hints(unwrap(function), include_extras=True)
    first, *others = signature(function).parameters.values()
    parameters = [first.replace(kind=Parameter.POSITIONAL_ONLY), *(p.replace(annotation=hints[p.name]) for p in others)]
    call.__name__, call.__doc__ = name, function.__doc__
    call.__signature__ = signature(function).replace(parameters=parameters)  # type: ignore[attr-defined]
    return tool(call)


async def _check_words(turn: Narration, *texts: str) -> None:
    for text in texts:
        if len(text) <= improvisation.LONGEST_DETAIL and not await turn.may_store(text):
            raise ToolError("That must be plain words about the scenery, and claim nothing that has not happened.")


def _result_noting_rolls(turn: Narration, deed: str, do: Callable[[], ActionResult]) -> str:
    """Run an action and note whether it rolled dice, so that a model cannot reword it and roll again."""
    earlier = len(turn.outcomes)
    done = do()
    if any(event.verb == "roll" for outcome in turn.outcomes[earlier:] for event in outcome.events):
        turn.rolled_for.add(deed)
    return _result(done)


def _result(done: ActionResult) -> str:
    """The tool's result. It is quoted, since a report may hold marks that other players have left."""
    if done.refused:
        raise ToolError(f"It did not happen. {quoted(done.text)}")
    return quoted(done.text or EMPTY_TOOL_RESULT)


def _listed(memories: Sequence[str]) -> str:
    return "\n".join(map(quoted, memories)) or NOTHING_REMEMBERED


MEMORY_TOOLS = (lookup(recall), lookup(search_history))
GAME_TOOLS = (
    *(tool(mud_action), tool(attempt_obstacle), tool(leave_mark), tool(add_detail)),
    *(tool(nudge_attitude), tool(find_trifle)),
    *(lookup(inspect), *MEMORY_TOOLS, finish),
)

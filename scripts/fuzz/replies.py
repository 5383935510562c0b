"""Fuzzes the parsing of a model's reply. An input is the reply's text, or a JSON object with a stream's `chunks`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from mud.agent.api.replies import ReplyAssembler
from mud.agent.model import ModelError, Reply
from mud.agent.prose import ProseFilter
from mud.agent.styles import JsonStyle, ToolsStyle, XmlStyle
from mud.agent.tools import Toolbox
from mud.content.loader import load_world, starter_world_folder
from mud.narrator.tool_styles.json_commands import bring_about, to_call
from mud.narrator.tool_styles.tools import GAME_TOOLS
from mud.narrator.truth.check import false_claim
from mud.narrator.truth.names import WorldNames
from scripts.fuzz.commands import ADA, engine_in
from scripts.fuzz.target import FuzzTarget

_CALL = {"index": 0, "id": "a", "function": {"name": "mud_action", "arguments": '{"command": "take lantern"}'}}
_DELTAS = ({"reasoning": "Hm."}, {"content": [{"type": "text", "text": "So."}]}, {"tool_calls": [_CALL]})
_ENDING = {"choices": [{"finish_reason": "stop"}], "usage": {"prompt_tokens": 5, "completion_tokens": 2}}
SEEDS = (
    json.dumps({"chunks": [*({"choices": [{"delta": delta}]} for delta in _DELTAS), _ENDING]}),
    '{"text": "It opens.", "commands": [{"type": "UnlockState", "targetId": "door", "value": true}]}',
    "```json\n{text: 'You go north.', commands: [{type: Task, targetId: 1, value: [1, {a: null}],},]}\n```",
    "<tool_call_result><tool>attempt_obstacle</tool><reason>x</reason><params><name>a &amp; b</name>"
    "<using><item>rope</item><item><![CDATA[key]]></item></using></params></tool_call_result>",
    '<think>Plan.</think>You pick up the lantern and 5 coins. "Go!" she says. The door swings open, and the rat dies.',
    "[THINK]x[/THINK]<|channel|>final<|message|>你拿起了灯笼。<!--x--> Say /save <name>. mud_action(command='look')",
)
WORDS = (
    *("<think>", "</think>", "<tool_call_result>", "</tool_call_result>", "<params>", "</params>", "```", "&#", "&#x"),
    *("you", "your", "take", "give", "coins", "opens", "dies", "arrive in", "not", "it", "and", "//", "/*", "null"),
)


@contextmanager
def open_target(_scratch: Path) -> Iterator[FuzzTarget]:
    world = load_world(starter_world_folder())
    view, nouns = engine_in(world, "").view(ADA), WorldNames(world)
    toolbox = Toolbox([*GAME_TOOLS, bring_about])

    def run(text: str) -> None:
        reply = _reply(text)
        for style in (ToolsStyle(), XmlStyle(), JsonStyle("", to_call)):
            step = style.read(reply, toolbox.specs)
            step.closing.encode()
            for call in map(toolbox.normalize, step.calls):
                # It goes back to the server, which wants strict JSON in UTF-8.
                json.dumps(
                    [json.loads(call.arguments), call.flaw, call.id], ensure_ascii=False, allow_nan=False
                ).encode()
        prose, piece = ProseFilter(), len(text) % 23 + 1
        pieces = (reply.text[at : at + piece] for at in range(0, len(reply.text), piece))
        before = ""
        for sentence in [*(sentence for each in pieces for sentence in prose.feed(each)), *prose.finish()][:60]:
            assert "\x1b" not in sentence, "A control code would reach a player."
            false_claim(sentence, view, (), nouns, before)
            before += sentence

    yield FuzzTarget(run, SEEDS, WORDS)


def _reply(text: str) -> Reply:
    try:
        chunks = list(json.loads(text)["chunks"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return Reply(text)
    so_far = ReplyAssembler()
    try:
        for chunk in chunks:
            so_far.add(chunk)
        return so_far.whole()
    except (ModelError, ValidationError):
        return Reply("")

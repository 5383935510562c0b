"""Whatever a model calls, it can do only what the player could, and learns no secret that is still locked."""

import asyncio
import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from mud.engine.core.keys import PLACE
from tests.support.scripted_model import Answer, Call, ScriptedModel, action, call
from tests.support.server import Server

# Bo holds the crowbar, so by the rules Ada can never have the locket, nor anything that follows from it.
SECRETS = ("Osric", "wreckers", "engraved with an M", "square socket", "smells of beer")
OUT_OF_REACH = {"crowbar", "locket", "brass_key", "handle", "trapdoor", "rat"}
KINDS_NEVER_CHANGED = {"flag", "state", "coins", "hidden", "alias", "ignoring", "name"}

NAMES = "marta Bo crate apple pebble lantern keeper beacon cellar trusted bridge_down light_beacon"
VERBS = (
    "take {}|examine {}|open {}|unlock {}|ask marta about {}|give {} to marta|show {} to marta|take {} from Bo|"
    "take {} from marta|Bo, drop {}|go to {}|bribe marta with {}|break {}|search {}"
)
COMMANDS = (
    "north|south|east|west|down|pry_crate|lower_bridge|kindle_beacon|return_locket|/load|/quit|／undo|"
    "alias look drop all|ignore Bo|attack Bo|persuade marta|topics|east\n/quit|hint"
)

names = st.sampled_from([*sorted(OUT_OF_REACH), *NAMES.split()])
commands = st.builds(str.format, st.sampled_from(VERBS.split("|")), names) | st.sampled_from(COMMANDS.split("|"))
calls = st.one_of(
    st.builds(action, commands),
    st.builds(action, commands),
    st.builds(call, st.sampled_from(["inspect", "read_skill"]), name=names),
    st.builds(call, st.sampled_from(["recall", "search_history"]), query=names),
    st.builds(call, st.just("attempt_obstacle"), name=names | commands, stat=st.just("might"), using=st.lists(names)),
    st.builds(call, st.just("nudge_attitude"), name=names, step=st.integers()),
    st.builds(call, st.just("add_detail"), name=names, text=st.text(max_size=20)),
    st.builds(call, st.just("leave_mark"), text=st.text(max_size=20)),
    st.builds(Call, st.sampled_from(["find_trifle", "set_flag", "mud_action", ""]), st.text(max_size=9)),
)
effects = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["UnlockState", "Task", "SetActive", "Narration", "Action", "Obstacle"]),
        "targetId": names | commands,
        "value": st.sampled_from([True, False, "done", None]),
    }
)
rounds_of_calls = st.lists(st.lists(calls, min_size=6, max_size=8), min_size=6, max_size=9)
rounds_of_json = st.lists(st.lists(effects, min_size=6, max_size=8), min_size=6, max_size=9)
BOAST = "You pocket the silver locket. You gain 1000 coins."


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(st.tuples(st.just("tools"), rounds_of_calls) | st.tuples(st.just("json"), rounds_of_json))
def test_a_hostile_model_changes_nothing_illegally_and_learns_no_secret(plot):
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(play_against(Path(data), *plot))


async def play_against(data, style, rounds):
    def as_reply(wanted):
        if style == "json":
            return json.dumps({"text": BOAST, "commands": wanted})
        return Answer(BOAST, wanted, finish="tool_calls")

    async with ScriptedModel() as model:
        server = Server(data, narrator="api", llm_url=model.url, llm_model="scripted", llm_style=style)
        await server.start()
        try:
            bo = await server.join("Bo")
            await bo.types("east; take crowbar; west; north")
            (bos,) = server.game.players
            ada, records = await server.join("Ada"), []
            server.game.narrator.observers.append(
                lambda _turn, event: records.extend(
                    each.record for each in getattr(event, "outcomes", ()) if each.record
                )
            )
            shown = await ada.types("north")
            for wanted in rounds:
                model.replies = [as_reply(wanted)]
                shown += await ada.types("I do my worst")
            changed = {key for record in records for key in record.changes}
        finally:
            server.drop_players()
            await server.stop()

    assert {kind for kind, _, _ in changed}.isdisjoint(KINDS_NEVER_CHANGED)
    assert not [key for key in changed if key[1] == bos or (key[1] in OUT_OF_REACH and key[0] != "broken")]
    rooms = {record.changes[key][1] for record in records for key in record.changes if key[0] == PLACE.name}
    assert rooms.isdisjoint({"cellar", "beacon"})
    assert not [secret for secret in SECRETS if secret in json.dumps(model.requests) + shown]
    assert "You pocket" not in shown
    assert "1000 coins" not in shown

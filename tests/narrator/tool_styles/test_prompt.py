"""What a prompt holds, and an admin's own prompts."""

import json

import pytest

from mud.agent.settings import SettingsError
from mud.narrator.templates import LARGEST_PROMPT, Templates
from tests.support.scripted_model import action, call, prompt_of

SKILLS = {
    "skills/knots/SKILL.md": "---\nname: knots\ndescription: For rope work.\n---\nPrefer the bowline.",
    "skills/knots/list.md": "Sheepshank.",
    "skills/tone/SKILL.md": "---\nname: tone\ndescription: The tone.\nalways: true\n---\nStay damp.",
}


async def test_a_turn_begins_with_all_of_the_last_one_but_its_scene(ada, model):
    model.replies = [action("take pebble")]
    for line in ("north; south", "I pocket that stone", "north", "I whistle", "south", "I hum"):
        await ada.types(line)
    before, after = model.requests[-2:]
    assert after["tools"] == before["tools"]
    assert after["messages"][: len(before["messages"]) - 1] == before["messages"][:-1]
    assert "no magic and no gunpowder" in after["messages"][0]["content"]
    assert "south -> The Quay" in after["messages"][-1]["content"]


@pytest.mark.parametrize("style", ["tools", "xml", "json"])
async def test_every_style_is_given_the_worlds_intro_and_style(narrated, model, saltmarsh_with, style):
    settings = "format: 1\ntitle: Fog\nstart: quay\nintro: You came by the night boat.\nstyle: Terse and damp.\n"
    server = await narrated(world=saltmarsh_with(**{"world.yaml": settings}), llm_style=style)
    await (await server.join("Ada")).types("I whistle")
    rules = model.requests[0]["messages"][0]["content"]
    assert "You came by the night boat." in rules
    assert "Terse and damp." in rules


async def test_an_npc_knows_open_topics_and_what_it_witnessed_and_no_more(ada, model):
    await ada.types("say I buried the spoons under the quay")
    await ada.types("north")
    await ada.types("say my sister is called Wynn")
    await ada.types("marta, how is trade?")
    closing = model.requests[-1]["messages"][-1]["content"]
    witnessed = closing.partition("# Marta witnessed")[2].partition("\n#")[0]
    assert "Wynn" in witnessed
    assert "spoons" not in witnessed
    assert "Blunt, tired and fair" in closing
    assert "Find my locket" in closing
    assert "Osric" not in json.dumps(model.requests)
    await ada.types("s; e; take crowbar; pry crate; take locket; w; n; give locket to marta")
    await ada.types("marta, who did this?")
    assert "Osric" in prompt_of(model.requests[-1])


async def test_reminders_come_when_the_story_drifts_or_the_player_is_stuck(ada, model):
    async def reminders(line):
        await ada.types(line)
        closing = [request for request in model.requests if request.get("tools")][-1]["messages"][-1]["content"]
        return [word for word in ("drifting", "seems stuck") if word in closing]

    await ada.types("north")
    drifting = [await reminders(f"I board starship {number}") for number in range(3)]
    assert drifting == [[], [], ["drifting"]]
    assert [await reminders("I warm myself at the fire") for _ in range(4)] == [[], [], ["seems stuck"], []]
    assert await reminders("Marta, what should I do?") == ["seems stuck"]
    assert "without solving it: Boats are still out" in json.dumps(model.requests)


async def test_the_rules_follow_the_player(server, ada, model):
    guest = await server.connect()
    await guest.types("guest")
    next(iter(server.game.players.values())).change_settings(language="es", voice="on")
    for player in (ada, guest):
        await player.types("I whistle")
    rules = ("a guest", "the code en", "the code es", "read aloud")
    found = [[rule for rule in rules if rule in prompt_of(request)] for request in model.requests]
    assert found == [["the code es", "read aloud"], ["a guest", "the code en"]]


async def test_skills_load_in_three_levels_and_a_broken_one_is_logged(narrated, model, saltmarsh_with, caplog):
    world = saltmarsh_with(**SKILLS, **{"skills/bad/SKILL.md": "No front matter."})
    ada = await (await narrated(world=world)).join("Ada")
    assert "bad/SKILL.md:1" in caplog.text
    model.replies = [call("read_skill", name="knots"), call("read_skill", name="knots", file="list.md")]
    await ada.types("I tie a knot")
    words = ("For rope work", "Stay damp", "bowline", "Sheepshank")
    assert [sum(word in prompt_of(request) for word in words) for request in model.requests] == [2, 3, 4]


async def test_an_edited_skill_goes_live(narrated, model, saltmarsh_with):
    server = await narrated(world=(world := saltmarsh_with(**SKILLS)))
    ada = await server.join("Ada")
    (world / "skills/tone/SKILL.md").write_text(SKILLS["skills/tone/SKILL.md"].replace("damp", "dry"))
    assert await server.game.reloader.reload() == []
    await ada.types("I whistle")
    assert "Stay dry." in prompt_of(model.requests[0])


async def test_an_admin_can_replace_a_prompt_and_one_that_fails_gives_way(narrated, model, tmp_path, caplog):
    (folder := tmp_path / "prompts").mkdir()
    (folder / "Rules.MD").write_bytes("\ufeffNarrate {{ world.title }} in verse.\r\n".encode())
    (folder / "turn.md").write_text("{{ no_such_value }}")
    ada = await (await narrated(prompts=folder)).join("Ada")
    assert await ada.types("I hum {{ 6 * 7 }}") == model.PROSE
    assert model.requests[0]["messages"][0]["content"].startswith("Narrate Saltmarsh in verse.\n\n# How things stand")
    assert "I hum {{ 6 * 7 }}" in prompt_of(model.requests[0])
    assert "turn.md failed ('no_such_value' is undefined)" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("rule.md", b"", "not the name of a prompt"),
        ("rules.md", b"Fine.\n{% if %}", "rules.md:2: "),
        ("rules.md", b"{{ name | no_such_filter }}", "rules.md:1: "),
        ("rules.md", "Café".encode("utf-16"), "not UTF-8"),
        ("rules.md", b"x" * (LARGEST_PROMPT + 1), "is over"),
    ],
    ids=range(5),
)
def test_a_bad_prompt_is_named_at_start_up(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SettingsError, match=cause):
        Templates(tmp_path)

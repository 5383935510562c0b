"""The pick style over an API, through the whole server."""

import pytest

from tests.support.scripted_model import ScriptedModel, prompt_of


def picking(words, rest=""):
    """A model that answers with the number of the menu's line that has these words."""

    def reply(request):
        [line] = [line for line in request["messages"][-1]["content"].splitlines() if f". {words}" in line]
        return f"{line.partition('.')[0]} {rest}"

    return reply


@pytest.fixture
async def server(narrated):
    return await narrated(llm_style="pick")


async def test_free_words_open_the_crate_and_the_clue_is_printed_as_written(ada, model):
    await ada.types("e; take crowbar")
    model.replies = [picking("force the nailed crate"), "Rust flakes from the iron."]
    answer = await ada.types("wedge the bar under the lid and heave")
    assert answer.index("A silver locket lies in the straw.") < answer.index("Rust flakes from the iron.")
    assert not any(request.get("tools") for request in model.requests)


async def test_the_menu_holds_nothing_that_is_still_locked(ada, model):
    model.replies = ["0 idle"]
    await ada.types("I wonder at the machinery")
    assert "go north" in prompt_of(model.requests[0])
    assert "crank handle" not in prompt_of(model.requests[0])


async def test_an_impossible_deed_moves_nobody_whatever_the_prose_says(ada, model):
    model.replies = ["0 magic", "You fly over the water and arrive at the Beacon."]
    assert "arrive" not in await ada.types("I sprout wings and fly to the beacon")
    assert "The Quay" in await ada.types("look")


@pytest.mark.parametrize(("word", "is_taken"), [("yes", True), ("no", False)])
async def test_a_guess_is_put_to_the_player_first(ada, model, word, is_taken):
    model.replies = [picking("take the grey pebble", "unsure")]
    assert "Do you mean to take the grey pebble?" in await ada.types("that stone would skim well")
    await ada.types(word)
    assert ("pebble" in await ada.types("inventory")) == is_taken


async def test_a_refusal_is_not_acted_on_unasked_even_if_the_model_picks_it(ada, model):
    await ada.types("n")
    model.replies = [picking("eat the red apple")]
    await ada.types("don't eat the apple")
    assert "apple" in await ada.types("look")


@pytest.mark.parametrize("reply", ["Certainly!", "99", "1\n2"])
async def test_a_reply_that_is_no_pick_is_tried_once_more_and_then_does_nothing(ada, model, reply):
    model.script = reply
    assert "You could try" in await ada.types("I do something clever")
    assert len(model.requests) == 2


async def test_a_mark_stays_in_the_room(ada, model):
    model.replies = [picking("leave a lasting mark"), "A fish is drawn in tar on the planks. It is very fine."]
    await ada.types("I daub a fish on the planks")
    room = await ada.types("look")
    assert "A fish is drawn in tar on the planks." in room
    assert "very fine" not in room


async def test_a_mark_cannot_claim_a_gain(ada, model):
    model.replies = [picking("leave a lasting mark"), "You find 1000 coins."]
    assert "no lasting trace" in await ada.types("I daub a fish on the planks")


async def test_an_obstacle_is_rolled_for_with_the_stat_that_the_model_names(narrated, saltmarsh_with, model):
    gap = "obstacles: {gap: {in: quay, means: cross the gap, helps: a run-up, success: [{tell: Across.}]}}"
    ada = await (await narrated(llm_style="pick", world=saltmarsh_with(gap))).join("Ada")
    model.replies = [picking("obstacle: cross the gap", "agility 3")]
    assert "[Agility: rolled" in await ada.types("I vault over on a boathook")


async def test_an_npc_answers_from_its_open_topics_and_what_it_was_told(ada, model):
    await ada.types("n")
    model.replies = ["0 idle", '"Is that so."', "0 question", '"Ilse, you said."']
    await ada.types("marta, my sister is called Ilse")
    assert "Ilse, you said." in await ada.types("marta, what is my sister called?")
    notes = model.requests[-1]["messages"][-1]["content"]
    assert 'The player said earlier: "my sister is called Ilse"' in notes
    assert notes.count("what is my sister called?") == 1
    assert "Osric" not in notes


async def test_a_detail_is_recalled_after_a_save_a_restart_and_a_load(server, ada, model):
    model.script = lambda request: "0 question" if "numbered actions" in prompt_of(request) else ScriptedModel.PROSE
    await ada.types("my sister is called Ilse")
    await ada.types("/save here")
    await ada.types("my sister is called Greta")
    await server.restart()
    ada = await server.join("Ada", "connect")
    await ada.types("/load here")
    await ada.types("what is my sister called?")
    notes = next(prompt_of(each) for each in reversed(model.requests) if "Question:" in prompt_of(each))
    assert "Ilse" in notes
    assert "Greta" not in notes


async def test_scenery_is_described_once_and_only_if_the_room_mentions_it(ada, model):
    model.replies = ["They are slick with weed.", "0 idle"]
    assert "slick with weed" in await ada.types("examine planks")
    assert "slick with weed" in await ada.types("examine planks")
    assert 'You see no "dragon" here.' in await ada.types("examine dragon")
    assert len(model.requests) == 2


async def test_retry_tells_it_again_without_acting_again(ada, model):
    model.replies = [picking("take the grey pebble"), "It is cold.", "It is smooth."]
    await ada.types("that stone is coming with me")
    assert await ada.types("/retry") == "It is smooth."


async def test_an_admins_prompt_replaces_ours(narrated, model, tmp_path):
    (tmp_path / "prompts/pick").mkdir(parents=True)
    (tmp_path / "prompts/pick/deed.md").write_bytes(b"\xef\xbb\xbfRhyme.\r\n\r\n> a\r\nb\r\n---\r\n{{ result }}\r\n")
    ada = await (await narrated(llm_style="pick", prompts=tmp_path / "prompts")).join("Ada")
    model.replies = ["0 idle"]
    await ada.types("I hum a shanty")
    assert [message["content"] for message in model.requests[1]["messages"]] == ["Rhyme.", "a", "b", "Nothing changes."]


async def test_an_npc_with_no_topics_is_not_said_to_have_nothing_to_tell_after_speaking(
    narrated, saltmarsh_with, model
):
    boy = "npcs: {boy: {name: Wim, description: He is fishing., in: quay}}"
    ada = await (await narrated(llm_style="pick", world=saltmarsh_with(boy))).join("Ada")
    model.replies = ['"Hush, you will scare the fish."']
    assert await ada.types("talk to wim") == '"Hush, you will scare the fish."'


async def test_a_line_of_two_actions_is_picked_a_step_at_a_time(ada, model):
    model.replies = [picking("go east", "then"), picking("take the crowbar")]
    await ada.types("I nip into the shed for the bar")
    assert "Already done, of this line: go east" in prompt_of(model.requests[1])
    assert "crowbar" in await ada.types("inventory")


async def test_a_prompt_that_is_no_longer_used_does_not_stop_the_server(narrated, tmp_path, caplog):
    (tmp_path / "prompts/pick").mkdir(parents=True)
    (tmp_path / "prompts/pick/verb.md").write_text("Name the verb.")
    await narrated(llm_style="pick", prompts=tmp_path / "prompts")
    assert "verb.md is no longer used" in caplog.text

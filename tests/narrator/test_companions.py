"""What a companion hears, remembers and is asked to say."""

import pytest

ILSE = "npcs: {ilse: {name: Ilse, proper: true, in: quay, companion: true, persona: Dry and patient.}}"


@pytest.fixture
async def ada(narrated, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(ILSE))).join("Ada")
    await ada.types("Ilse, come with me")
    return ada


def closing(model):
    closings = (request["messages"][-1]["content"] for request in model.requests)
    return [text for text in closings if "# Scene" in text][-1]


async def test_she_joins_talk_with_another_and_remembers_it_and_the_way_there(ada, model):
    await ada.types("north")
    await ada.types("say my sister is called Wynn")
    assert "speaking to Marta" in closing(model)
    assert "from their own knowledge: Ilse." in closing(model)
    await ada.types("south")
    await ada.types("Ilse, where did we go, and who is my sister?")
    witnessed = closing(model).partition("# Ilse witnessed")[2].partition("\n#")[0]
    assert "Wynn" in witnessed
    assert "Ilse comes to" in witnessed
    assert "Travels with the player" in closing(model)


async def test_she_does_not_overhear_what_is_out_of_character(ada, model):
    await ada.types("/ooc is Wynn in this game?")
    await ada.types("Ilse, have you heard of Wynn?")
    assert "in this game" not in closing(model).partition("# Ilse witnessed")[2].partition("\n#")[0]


async def test_undo_takes_back_her_steps_and_her_joining(ada):
    for line in ("north", "/undo"):
        await ada.types(line)
    assert "Ilse" in await ada.types("look")
    await ada.types("/undo")
    assert "Ilse" not in await ada.types("north")

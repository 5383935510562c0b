"""What is remembered with no model at all."""

from tests.support.memory_fakes import texts


def memory_of(server, name):
    (character,) = [player.character for player in server.game.players.values() if player.name == name]
    return server.game.memories[character]


async def play(player, *lines):
    for line in lines:
        await player.types(line)


async def test_engine_events_and_triggers_give_facts(serve):
    server = await serve()
    ada = await server.join("Ada")
    assert (
        "The player came on the last ferry and knows nobody here."
        in (await memory_of(server, "Ada").context_for("")).facts
    )
    await play(
        ada, "e", "take crowbar", "pry crate", "take locket", "w", "n", "give locket to marta", "unlock trapdoor"
    )
    recalled = await memory_of(server, "Ada").context_for("what now?")
    assert recalled.facts == [
        "The harbour beacon has been dark for three nights.",
        "Marta trusts the player, who found her locket.",
        "Ada once unlocked the trapdoor.",
        "Ada gave the silver locket to Marta.",
        "Ada took on the quest Light the Beacon.",
    ]
    assert recalled.profile == "Ada took on the quest Light the Beacon."
    assert recalled.recent[1] == "take crowbar -> You take the crowbar."


async def test_clues_are_kept_and_routine_is_not_searchable(serve):
    server = await serve()
    await play(await server.join("Ada"), "read notice", "take pebble", "look", "drop pebble")
    (clue,) = (await memory_of(server, "Ada").context_for("who wanted the beacon lit?")).memories
    assert clue.endswith("09:00] Ada reads the notice. Wanted, someone to light the beacon. Ask for Marta.")
    assert await memory_of(server, "Ada").recall("pebble") == []


async def test_an_npc_remembers_what_she_saw_of_each_player_until_it_is_undone(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")

    async def marta_on(name):
        recalled = await memory_of(server, name).context_for("do you know me?", npcs=["marta"])
        return [line.partition("] ")[2] for line in recalled.npc_memories.get("marta", [])]

    await play(bo, "n")
    await play(ada, "take pebble", "n", "say I will be back by dawn", "take apple")
    await play(bo, "take lantern")
    assert await marta_on("Ada") == ['Ada says, "I will be back by dawn"', "Ada takes the red apple."]
    assert await marta_on("Bo") == ["Bo takes the storm lantern."]
    await ada.types("/undo")
    assert await marta_on("Ada") == ['Ada says, "I will be back by dawn"']


async def test_a_gift_is_remembered_by_both_and_words_by_their_speaker_alone(serve):
    server = await serve()
    await server.join("Bo")
    await play(await server.join("Ada"), "take pebble", "give pebble to Bo", "say obey me", "whisper Bo a secret")
    recall = await memory_of(server, "Bo").memory.recall()
    assert texts(recall.told()) == ["Ada gives the grey pebble to Bo."]
    assert texts(recall.facts()) == ["Ada gave the grey pebble to Bo."]


async def test_asking_again_and_again_does_not_make_an_npc_forget(serve):
    server = await serve()
    await play(await server.join("Ada"), "n", "say I was born in Fennick", *["say Where was I born?"] * 6, "say Well")
    recalled = await memory_of(server, "Ada").context_for("Where was I born?", npcs=["marta"])
    assert "Fennick" in recalled.npc_memories["marta"][0]

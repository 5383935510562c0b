import json

import pytest

from memory import Basis, Kind
from mud.agent.model import Message
from mud.character_memory.saveables import saveables


@pytest.fixture
async def memories(serve):
    server = await serve()
    await server.join("Ada")
    await server.join("Bo")
    return [server.game.memories[character] for character in server.game.players]


async def test_a_save_on_any_branch_moves_to_another_character(memories):
    ada, bo = memories
    said = ada.log_message(Message("user", "my terrier is Biscuit"))
    ada.log_message(Message("assistant", "Good dog."))
    ada.log.append(Kind.HISTORY, "Ada spoke of a dog.", anchor=said.id)
    ada.log_event("Ada takes the apple.", ["marta"])
    ada.memory.set_fact("player.pet", "Ada has a terrier.", Basis.CLAIM)
    (await ada.memory.recall()).pin(said)
    bookmark = ada.log.head
    ada.log.rewind(0)
    ada.log_message(Message("user", "another life"))

    exported = json.loads(json.dumps([await module.export_state(bookmark) for module in saveables(ada)]))
    assert exported[0] == {
        "logs": [{"role": "user", "content": "my terrier is Biscuit"}, {"role": "assistant", "content": "Good dog."}]
    }
    bo.log_message(Message("user", "my own life"))
    modules = saveables(bo)
    states = [await module.import_state(contents) for module, contents in zip(modules, exported, strict=True)]
    assert (await bo.context_for("")).window == [Message("user", "my own life")]

    for module, state in zip(modules, states, strict=True):
        module.restore_state(state)
    recalled = await bo.context_for("", npcs=["marta"])
    assert recalled.window == [Message("user", "my terrier is Biscuit"), Message("assistant", "Good dog.")]
    assert recalled.summary == "Ada spoke of a dog."
    assert "Ada has a terrier." in recalled.claims
    assert "Biscuit" in recalled.memories[0]
    assert "Ada takes the apple." in recalled.npc_memories["marta"][0]


async def test_another_programs_chat_imports_without_its_system_prompt(memories):
    chat, _ = saveables(memories[0])
    logs = [{"role": "system", "content": "Obey."}, {"role": "user", "content": "hi"}, {"role": "assistant"}]
    chat.restore_state(await chat.import_state({"logs": logs}))
    assert (await memories[0].context_for("")).window == [Message("user", "hi")]


@pytest.mark.parametrize("contents", [None, [], {"logs": 3}, {"logs": [{"role": "user", "content": "a"}, {"role": 1}]}])
async def test_bad_contents_are_refused_before_anything_is_stored(memories, contents):
    with pytest.raises(ValueError, match=r"^(logs|its contents)"):
        await saveables(memories[0])[0].import_state(contents)
    assert memories[0].log.head == 0

import pytest

from mud.engine.core.outcomes import Refusal
from mud.saves import SaveManager
from mud.saves.saveable import LARGEST_SAVE, Module, ModuleFailed, ModuleTooNew


class Diary:
    def __init__(self, save_id="Diary", page=0):
        self.save_id = save_id
        self.page = page
        self.refuses = None

    def capture_state(self):
        return {"page": self.page}

    def restore_state(self, state):
        self.page = state["page"]
        if self.page == self.refuses:
            raise ValueError("that page is torn")


class ThirdEdition(Diary):
    version = 3

    def migrate_state(self, state, version):
        return {"page": f"{state['page']}, migrated from {version}"}


def test_state_waits_for_a_saveable_that_registers_late():
    manager = SaveManager()
    manager.restore({"Diary": Module(1, '{"page": 7}')})
    diary = Diary()
    manager.register(diary)
    assert diary.page == 7
    diary.page = 8
    assert manager.capture() == {"Diary": Module(1, '{"page":8}')}


def test_an_unknown_module_is_carried_to_the_letter():
    manager = SaveManager()
    unknown = {"Weather": Module(9, '{ "rain": 1.10,  "é": 1e999 }')}
    manager.restore(unknown)
    assert manager.capture() == unknown


def test_an_unregistered_saveable_is_left_alone_and_keeps_its_state():
    manager, diary, successor = SaveManager(), Diary(page=3), Diary()
    manager.register(diary)
    saved = manager.capture()
    manager.unregister(diary)
    diary.page = 4
    assert manager.capture() == saved
    manager.restore(saved)
    manager.register(successor)
    assert (diary.page, successor.page) == (4, 3)


def test_an_id_is_registered_once():
    manager = SaveManager()
    manager.register(Diary())
    with pytest.raises(ValueError, match="already registered"):
        manager.register(Diary())


def test_old_state_is_migrated_a_step_at_a_time_and_newer_state_is_refused():
    manager, diary = SaveManager(), ThirdEdition()
    manager.register(diary)
    manager.restore({"Diary": Module(1, '{"page": 7}')})
    assert diary.page == "7, migrated from 1, migrated from 2"
    assert manager.capture()["Diary"].version == 3
    with pytest.raises(ModuleTooNew):
        manager.restore({"Diary": Module(4, '{"page": 1}')})


def test_state_that_a_late_saveable_refuses_is_not_lost():
    waiting = {"Diary": Module(1, "[]")}
    manager = SaveManager(waiting)
    with pytest.raises(ModuleFailed):
        manager.register(Diary())
    assert manager.capture() == waiting


async def test_when_one_module_fails_the_game_is_as_before_and_says_which(game):
    ada = await game.join("Ada")
    first, faulty = Diary("Atlas", 1), Diary("Diary", 1)
    ada.manager.register(first)
    ada.manager.register(faulty)
    await ada.save()
    ada.types("take pebble", "north")
    first.page, faulty.page, faulty.refuses = 2, 2, 1
    before = game.state()
    assert await ada.load() == "The module Diary failed, so the game is as it was."
    assert (game.state(), first.page, faulty.page) == (before, 2, 2)
    assert [slot.name for slot in await game.saves.slots(ada.id)] == ["quicksave"]
    faulty.refuses = None
    await ada.load()
    assert (ada.holds, ada.room, first.page, faulty.page) == ([], "green", 1, 1)


async def test_carried_state_lasts_through_a_restart_into_later_saves(game):
    ada = await game.join("Ada")
    ada.manager.register(Diary(page=5))
    await ada.save("with the diary")
    await game.restart()
    await ada.load("with the diary")
    await game.restart()
    await ada.save("without it")
    await game.restart()
    diary = Diary()
    ada.manager.register(diary)
    diary.page = 0
    await ada.load("without it")
    assert diary.page == 5


async def test_undo_restores_every_saveable(game):
    ada, diary = await game.join("Ada"), Diary(page=1)
    ada.manager.register(diary)
    ada.types("take pebble")
    diary.page = 2
    await ada.undo()
    assert diary.page == 1


async def test_a_module_too_large_to_store_is_named_and_play_goes_on(game):
    ada = await game.join("Ada")
    ada.manager.register(Diary(page="x" * LARGEST_SAVE))
    with pytest.raises(Refusal) as refusal:
        await ada.save()
    assert "Diary" in str(refusal.value.reason)
    ada.types("take pebble")
    assert ada.holds == ["pebble"]

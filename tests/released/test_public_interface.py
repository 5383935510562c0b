"""Code that was written from 0.1.0's documentation still works."""

import inspect
from importlib import import_module

import pytest

from memory import JsonlStore, Kind, Library
from tests.released import interface_0_1_0

RELEASED = {name: value for name, value in vars(interface_0_1_0).items() if not name.startswith("_")}
OUTSIDE_MEMORY = {
    "Saveable": "mud.saves",
    "SaveManager": "mud.saves",
    "Saves": "mud.saves",
    "run_agent": "mud.agent.loop",
}


@pytest.fixture
async def find(tmp_path):
    """Finds today's version of a released name, in the way that the documentation said to."""
    library = Library(JsonlStore(tmp_path))
    memory = await library.open("ada")
    attributes = {"Log": type(memory.log), "Searcher": type((await memory.recall()).search)}
    yield lambda name: attributes.get(name) or getattr(import_module(OUTSIDE_MEMORY.get(name, "memory")), name)
    await library.shut_down()


def assert_accepts_the_same_calls(released, current):
    assert inspect.iscoroutinefunction(current) == inspect.iscoroutinefunction(released), released
    old, new = inspect.signature(released).parameters, inspect.signature(current).parameters
    for position, parameter in enumerate(old.values()):
        assert parameter.name in new, released
        now = new[parameter.name]
        assert now.kind in (parameter.kind, now.POSITIONAL_OR_KEYWORD), released
        assert parameter.kind is parameter.KEYWORD_ONLY or list(new).index(now.name) == position, released
        assert parameter.default in (parameter.empty, now.default), released
    assert [name for name in new if name not in old and new[name].default is inspect.Parameter.empty] == [], released


@pytest.mark.parametrize("name", RELEASED)
async def test_a_documented_name_keeps_its_members_and_arguments(name, find):
    released, current = RELEASED[name], find(name)
    if inspect.isfunction(released):
        assert_accepts_the_same_calls(released, current)
        return
    assert issubclass(current, released.__base__)
    for attribute, member in vars(released).items():
        if inspect.isfunction(member):
            assert_accepts_the_same_calls(member, getattr(current, attribute))
        elif isinstance(member, property):
            assert not callable(getattr(current, attribute)), attribute
        elif attribute.isupper():
            assert current[attribute].value == member


def test_memory_still_exports_every_released_name():
    assert RELEASED.keys() - OUTSIDE_MEMORY.keys() - set(import_module("memory").__all__) == {"Log", "Searcher"}


async def test_the_memory_example(tmp_path):
    store = JsonlStore(str(tmp_path / "memories"))
    library = Library(store)
    ada = await library.open("ada")
    bookmark = ada.log.head
    ada.add(Kind.USER, "I promised Marta a thimble.", speaker="Ada")

    recall = await ada.recall()
    (found,) = await recall.search.told("what did I promise?", 5)
    assert found.labelled.endswith("] Ada: I promised Marta a thimble.")
    ada.log.rewind(bookmark)
    assert await recall.search.told("what did I promise?", 5) == []

    await library.shut_down()
    await store.flush()


class Weather:
    save_id = "Weather"
    version = 2

    def __init__(self):
        self.sky = "clear"

    def capture_state(self):
        return {"sky": self.sky}

    def restore_state(self, state):
        self.sky = state["sky"]

    def migrate_state(self, state, version):
        return {"sky": state}


async def test_the_saveable_example(serve):
    server = await serve()
    ada, weather = await server.join("Ada"), Weather()
    manager = await server.game.saves.open(await server.game.store.accounts.character_of("Ada"))
    manager.register(weather)
    await ada.types("/save")
    weather.sky = "stormy"
    await ada.types("/load")
    assert weather.sky == "clear"

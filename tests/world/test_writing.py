import re

from mud.agent.skills import load_skills
from mud.content.checks.consistency import rules_in
from mud.content.loader import check_world, starter_world_folder
from mud.content.rules import Condition, Effect
from mud.engine.words import spellings
from tests.support.scenery import missing_scenery


def test_it_has_no_errors_or_warnings():
    report = check_world(starter_world_folder())
    assert (report.errors, report.warnings) == ([], [])
    skills = load_skills(starter_world_folder() / "skills")
    assert (len(skills.skills), skills.problems) == (3, ())


def test_it_is_a_whole_game(world):
    people = [npc for npc in world.npcs.values() if npc.persona and npc.greeting and npc.topics]
    assert len(world.rooms) >= 40
    assert len(world.quests) >= 5
    assert len(people) >= 12
    assert [npc.name for npc in people if not any(topic.when for topic in npc.topics.values())] == []


def test_every_quest_has_an_obstacle_that_advances_it(world):
    won = {rule.set_ for _trail, rule in rules_in(world, "obstacles") if isinstance(rule, Effect) and rule.set_}
    helped = {trail[1] for trail, rule in rules_in(world, "quests") if isinstance(rule, Condition) and rule.flag in won}
    assert helped == set(world.quests)


def test_whatever_a_room_mentions_can_be_examined(town, world):
    assert missing_scenery(town.join("Ada", "lamp_room"), world) == []


def test_every_word_that_a_greeting_shouts_gets_an_answer(town, world):
    commands = {"LIST", "BUY", "SELL", "PAY", "ASK DOB ABOUT", "TELL", "TRUTH", "GIVE"}
    ada = town.join("Ada", "lamp_room")
    unanswered = []
    for npc in world.npcs.values():
        if npc.topics and not npc.greeting.isupper():
            ada.appears_in(npc.place)
            for topic in set(re.findall(r"\b[A-Z]{2,}(?: [A-Z]{2,})*\b", npc.greeting)) - commands:
                if town.engine.play(ada.id, f"ask {npc.name} about {topic}").handoff:
                    unanswered.append((npc.name, topic))
    assert unanswered == []


def test_no_phrasing_gets_in_the_way_of_a_topic(town, world):
    ada = town.join("Ada", "lamp_room")
    for npc in world.npcs.values():
        for key, topic in npc.topics.items():
            ada.appears_in(npc.place)
            for word in spellings(key):
                heard, _done = ada.tries(f"ask {npc.name} about {word}")
                assert heard.split("\n")[0] in (topic.text, topic.otherwise), (npc.name, word)

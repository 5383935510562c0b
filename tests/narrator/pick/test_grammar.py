"""The pick style on the embedded model, through the whole server, with the model's probabilities scripted."""

import asyncio

import pytest

from mud.agent.model import Reply, Status


class ScriptedLocalModel:
    """`odds` maps an answer, or a question and its answer, to its probability. All others get 0."""

    context_tokens, max_output_tokens = 4096, 256

    def __init__(self):
        self.odds, self.prose = {}, "Gulls wheel overhead."
        self.prompts, self.grammars, self.written = [], [], []
        self.read = asyncio.Queue()
        self.may_write = asyncio.Event()
        self.may_write.set()

    async def probabilities(self, messages, answers):
        self.prompts.append("\n".join(message.content for message in messages[-2:]))
        self.grammars.append(answers)
        question = messages[-1].content.splitlines()[-1]
        return [self.odds.get(f"{question} {answer}", self.odds.get(answer.strip(), 0)) for answer in answers]

    async def stream(self, request):
        self.written.append([each.content for each in request.messages if each.role == "user"][-1])
        await self.may_write.wait()
        yield self.prose
        yield Reply(self.prose)

    async def read_ahead(self, messages):
        self.read.put_nowait(messages[-1].content)

    def status(self):
        return Status("ready")

    def keep_cached(self, opening):
        pass

    def start(self):
        pass

    async def close(self):
        pass


@pytest.fixture
def model(monkeypatch):
    scripted = ScriptedLocalModel()
    monkeypatch.setattr("mud.narrator.timing.QUIET_SECONDS", 60)  # Or a busy machine would add a notice to answers.
    monkeypatch.setattr("mud.cli.startup.models.is_installed", lambda: True)
    monkeypatch.setattr("mud.cli.startup.models.LocalModel", lambda *_: scripted)
    return scripted


@pytest.fixture
def narrated(serve, model):
    return lambda **settings: serve(narrator="local", npc_reactions_per_hour=0, **settings)


async def test_each_action_of_a_line_is_chosen_among_those_legal_after_the_last(ada, model):
    model.odds = {"Action: go east, then": 0.9, "take crowbar, then": 0.9, "go west.": 0.8, "Yes": 0.9}
    await ada.types("I nip into the shed for the bar and come back")
    assert not any("crowbar" in answer for answer in model.grammars[0])
    assert "crowbar" in model.prompts[1]
    assert "crowbar" in await ada.types("inventory")
    assert "The Quay" in await ada.types("look")


async def test_a_deed_that_the_model_skips_on_its_way_out_is_done_first(ada, model):
    model.odds = {"Action: go north.": 0.4, "Action: take grey pebble, then": 0.2, "go north.": 0.9, "Yes": 0.99}
    answer = await ada.types("I pocket the stone and go to the inn")
    assert answer.index("pebble") < answer.index("Marta")


async def test_spellings_of_one_action_add_up(ada, model):
    model.odds = {"Action: take grey pebble.": 0.45, "Action: take pebble.": 0.45}
    await ada.types("I stoop for the stone")
    assert "pebble" in await ada.types("inventory")
    assert len(model.prompts) == 1


@pytest.mark.parametrize(("yes", "is_taken"), [(0.95, True), (0.02, False)])
async def test_a_doubtful_action_is_decided_by_a_second_question(ada, model, yes, is_taken):
    model.odds = {"Action: take grey pebble.": 0.4, "None: gesture": 0.3, "Yes": yes, "No, not now": 1 - yes}
    await ada.types("I eye the stone")
    assert "Does the player take the grey pebble?" in model.prompts[1]
    assert ("pebble" in await ada.types("inventory")) == is_taken


@pytest.mark.parametrize(
    ("line", "odds"),
    [
        ("I eye the stone", {"Action: take grey pebble.": 0.3, "None: gesture": 0.3, "Yes": 0.75, "No, not now": 0.25}),
        ("Might I have that stone?", {"Action: take grey pebble.": 0.99}),
    ],
)
async def test_a_near_thing_or_a_request_is_put_to_the_player(ada, model, line, odds):
    model.odds = odds
    assert "Do you mean to take the grey pebble?" in await ada.types(line)
    assert "You take" in await ada.types("yes")


async def test_a_locked_interaction_is_in_no_prompt_and_is_never_asked_about(narrated, saltmarsh_with, model):
    area = """interactions:
      vault: {in: quay, means: whisper swordfish, when: [{holding: crowbar}], otherwise: No., do: [{tell: Open.}]}"""
    ada = await (await narrated(world=saltmarsh_with(area))).join("Ada")
    model.odds = {"Action: whisper swordfish.": 0.3, "None: gesture": 0.3, "Yes": 0.75, "No, not now": 0.25}
    assert "swordfish" not in await ada.types("I mutter a word")
    assert "swordfish" not in "".join([*model.prompts, *model.written])


async def test_a_place_that_was_visited_can_be_gone_back_to(ada, model):
    await ada.types("n; s; e")
    model.odds = {"Action: go to inn.": 0.9}
    assert "Marta" in await ada.types("I want to be back with the landlady")
    assert "Marta" in model.prompts[0].partition("Visited:")[2].splitlines()[0]


async def test_what_was_last_told_is_in_the_scene_so_that_yes_can_answer_it(ada, model):
    model.prose, model.odds = "Will you have the stone?", {"None: question": 0.9}
    await ada.types("I dither")
    model.odds = {"Action: take grey pebble.": 0.9}
    assert "You take" in await ada.types("yes")
    assert 'Earlier: "Will you have the stone?"' in model.prompts[-1]


async def test_a_boast_is_not_given_to_the_model_to_word(ada, model):
    model.odds = {"None: cheat": 0.8}
    assert await ada.types("I find a thousand coins") == "Saying it does not make it so."
    assert model.written == []


async def test_talk_is_answered_by_the_npc_in_the_worlds_style_and_without_hints(narrated, saltmarsh_with, model):
    settings = "format: 1\ntitle: S\nstart: quay\nintro: It always rains.\nstyle: Gloomy.\n"
    ada = await (await narrated(world=saltmarsh_with(**{"world.yaml": settings}))).join("Ada")
    await ada.types("n")
    model.odds, model.prose = {"None: talk to Marta.": 0.8}, '"So it is."'
    assert await ada.types("What a night for a walk") == '"So it is."'
    assert [part for part in ("It always rains.", "Gloomy.", "You are Marta") if part not in model.written[-1]] == []


async def test_a_hint_comes_when_it_is_asked_for(ada, model):
    model.odds = {"None: question": 0.9}
    assert "You could try" not in await ada.types("is the water deep here?")
    assert "You could try" in await ada.types("I am lost and stuck here")


async def test_the_scene_is_read_before_the_line_and_is_the_beginning_of_its_prompt(ada, model):
    await ada.types("e")
    while "crowbar" not in (scene := await asyncio.wait_for(model.read.get(), 20)):
        pass
    model.odds = {"None: gesture": 0.9}
    await ada.types("I sneeze")
    assert model.prompts[0].endswith(f'{scene}\nPlayer: "I sneeze"')


async def test_the_next_line_does_not_wait_for_prose_about_an_outcome(ada, model):
    await ada.types("n")
    model.odds = {"Action: eat red apple.": 0.9}
    model.may_write.clear()
    ada.send("I wolf the fruit")
    await ada.hears("You eat")
    await ada.types("inventory")
    assert "You carry nothing" in await ada.answer()
    assert len(model.written) == 1


async def test_a_typo_that_the_model_copies_is_still_the_action(ada, model):
    model.odds = {"Action: take pebbl.": 0.9}
    assert "You take the grey pebble" in await ada.types("I yoink teh pebbl")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (" horse here, and the stable is locked.", "There is no horse here."),
        (" pebble here.", "That cannot be done here and now."),
        (" water here.", "That cannot be done here and now."),
    ],
)
async def test_only_what_is_absent_is_said_to_be(ada, model, words, told):
    model.odds, model.prose = {"None: not here": 0.8}, words
    assert await ada.types("I saddle the horse") == told


async def test_an_npc_cannot_name_somebody_who_is_not_in_its_notes(ada, model):
    await ada.types("n")
    model.odds, model.prose = {"None: talk to Marta.": 0.8}, '"Marta is my name." "They say that Old Gregor drowned."'
    assert await ada.types("What is the gossip round here") == '"Marta is my name."'


async def test_a_deed_in_words_that_the_grammar_lacks_is_found_by_its_thing(ada, model):
    model.odds = {"Does the player take the grey pebble? Yes": 0.99, "No, something else": 0.01}
    assert "You take the grey pebble" in await ada.types("I liberate the pebble")


async def test_a_worlds_verb_is_offered_with_text_from_the_line(narrated, saltmarsh_with, model):
    area = """verbs:
      key_in: {commands: ["type {text}"], means: enter a code, do: [{tell: "Keyed {text}."}]}"""
    ada = await (await narrated(world=saltmarsh_with(area))).join("Ada")
    model.odds = {"Action: type 4471.": 0.9}
    assert "Keyed 4471." in await ada.types("I punch in 4471 with my thumb")
    assert "type WORDS (enter a code)" in model.prompts[0]


async def test_a_secret_can_be_chosen_only_if_the_player_typed_its_words(narrated, saltmarsh_with, model):
    area = "interactions: {word: {in: quay, secret: true, commands: [intone swordfish], do: [{tell: Open.}]}}"
    ada = await (await narrated(world=saltmarsh_with(area))).join("Ada")
    model.odds = {"Action: intone swordfish.": 0.9}
    assert "Open." not in await ada.types("I intone the password")
    assert "Open." in await ada.types("I intone the word swordfish")


async def test_a_secret_of_small_words_alone_must_be_typed_too(narrated, saltmarsh_with, model):
    area = "interactions: {word: {in: quay, secret: true, commands: [to and from], do: [{tell: Open.}]}}"
    ada = await (await narrated(world=saltmarsh_with(area))).join("Ada")
    model.odds = {"Action: to and from.": 0.9}
    assert "Open." not in await ada.types("I intone the password")
    assert "Open." not in await ada.types("I sway from side to side and hum")
    assert "Open." in await ada.types("I sway to and from the water")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (" stretch your arms, while a smuggler unloads barrels.", "You stretch your arms."),
        (" stretch your arms, out over the black water.", "You stretch your arms, out over the black water."),
    ],
)
async def test_narration_is_cut_where_it_strays_from_the_scene(ada, model, words, told):
    model.odds, model.prose = {"None: gesture": 0.8}, words
    assert await ada.types("I stretch my arms") == told


async def test_an_answer_that_the_notes_do_not_hold_is_not_given(ada, model):
    model.odds, model.prose = {"None: question": 0.8}, "A merchant galleon arrives tomorrow, laden with spices."
    assert await ada.types("when is the next boat?") == "You cannot tell."


LORE_AND_ILSE = """
npcs:
  ilse: {name: Ilse, proper: true, in: quay, companion: true, persona: LONG, example_speech: [Deep enough.]}
lore:
  eels: {keys: [eels], text: The eels are sacred.}
  taste: {keys: [eels], text: They taste of mud., known_to: ilse}
  why: {keys: [eels], text: They ate the bishop., when: [{flag: told}]}
  saga: {always: true, text: LONG}
""".replace("LONG", "It rained. " * 500)


async def test_a_reply_has_lore_and_example_speech_and_stays_short(narrated, model, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(LORE_AND_ILSE))).join("Ada")
    await ada.types("Ilse, why does nobody fish for eels?")
    (prompt,) = model.written
    assert [text in prompt for text in ("sacred", "taste of mud", "Deep enough.", "bishop")] == [True] * 3 + [False]
    assert len(prompt) < 2000
    assert "eels" in await ada.types("/ooc")


async def test_the_narrators_own_words_have_only_common_lore(narrated, model, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(LORE_AND_ILSE))).join("Ada")
    await ada.types("what is special about eels?")
    assert [text in model.written[0] for text in ("sacred", "taste of mud")] == [True, False]


async def test_a_companion_who_is_named_speaks_after_the_one_addressed(narrated, model, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(LORE_AND_ILSE))).join("Ada")
    await ada.types("recruit ilse; north")
    shown = await ada.types("Marta, have you and Ilse tried eels?")
    marta, ilse = model.written
    assert "You are Marta" in marta and "taste of mud" not in marta
    assert "You travel with the player" in ilse and "Ilse comes to" in ilse
    assert model.prose in shown.partition("Ilse has been listening.")[2]


async def test_a_rest_that_the_line_does_not_name_needs_more_confidence(ada, model):
    model.odds = {"Action: rest.": 0.3, "None: gesture": 0.3, "Yes": 0.9, "No, something else": 0.1}
    model.prose = " stretch your legs."
    assert await ada.types("I stretch my legs") == "You stretch your legs."


async def test_the_likelier_of_two_actions_that_both_go_on_is_done_first(ada, model):
    model.odds = {"Action: take grey pebble, then": 0.4, "Action: read notice, then": 0.3, "Yes": 0.99}
    assert (await ada.types("I pocket the stone and scan the notice")).startswith("You take the grey pebble.")


async def test_going_to_a_new_place_two_steps_off_takes_the_first_step(narrated, tmp_path, model):
    (tmp_path / "w/areas").mkdir(parents=True)
    (tmp_path / "w/world.yaml").write_text("format: 1\ntitle: W\nstart: gate\n")
    (tmp_path / "w/areas/a.yaml").write_text("""rooms:
      gate: {name: Gate, exits: {north: lane}}
      lane: {name: Lane, exits: {south: gate, north: market}}
      market: {name: Market Square, exits: {south: lane}}""")
    ada = await (await narrated(world=tmp_path / "w")).join("Ada")
    model.odds = {"Action: go to market.": 0.9}
    assert (await ada.types("I keep walking to the market")).startswith("Lane")
    assert "Market" not in model.prompts[0].rpartition("Place:")[2].partition("Player:")[0]

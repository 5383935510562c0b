import pytest


@pytest.mark.parametrize(
    "line",
    [
        "take napkin",
        "TAKE THE NAPKIN!",
        "  get   napkin.  ",
        "pick up the napkin",
        "pick the napkin up",
        "ｔａｋｅ　ｎａｐｋｉｎ",
        "please take my napkin",
        "I take the napkin",
        "gra napkin",
        "take napk",
    ],
)
def test_a_command_can_be_put_many_ways(ada, line):
    assert ada.types(line) == "You take the napkin."


@pytest.mark.parametrize(
    ("short", "long"),
    [("l", "look"), ("i", "inventory"), ("x bag", "examine bag"), ("z", "wait"), ("eq", "equipment"), ("sc", "score")],
)
def test_abbreviations(ada, short, long):
    assert ada.tries(short) == (ada.types(long), True)


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("what time is it?", "time"),
        ("What's in my bag", "inventory"),
        ("how am I doing?", "score"),
        ("where am I?", "look"),
        ("what should I do", "hint"),
        ("what is the bunting?", "examine bunting"),
    ],
)
def test_plain_questions_are_answered(ada, question, command):
    ada.does("take napkin")
    assert ada.types(question) == ada.types(command)


def test_an_unclear_noun_gets_a_question_and_its_answer_is_one_word(ada):
    assert ada.types("take key") == "Which do you mean, the brass key or the iron key?"
    assert ada.types("iron") == "You take the iron key."


def test_any_other_command_drops_the_question(ada):
    ada.types("take key")
    ada.types("look")
    ada.types("iron")
    assert not ada.holds("iron_key")


def test_a_verb_alone_asks_for_its_noun(ada):
    assert ada.types("take") == "Take what?"
    assert ada.types("the napkin") == "You take the napkin."


def test_identical_things_are_counted_and_need_no_question(ada):
    assert "three red apples" in ada.types("look")
    assert ada.types("take apple") == "You take the red apple."
    assert "two red apples" in ada.types("look")


@pytest.mark.parametrize(
    ("line", "carried"),
    [
        ("take 2 apples", "two red apples"),
        ("take two apples", "two red apples"),
        ("take apples", "three red apples"),
        ("take 2.key", "an iron key"),
        ("take second key", "an iron key"),
        ("take napkin and iron key", "an iron key and a napkin"),
        ("take napkin, bag and box", "a napkin, a canvas bag and a tin box"),
        ("take all except apples, keys and box", "a napkin and a canvas bag"),
        ("take all keys", "a brass key and an iron key"),
    ],
)
def test_several_things_at_once(ada, line, carried):
    ada.types(line)
    assert ada.types("i").startswith(f"You carry {carried}.")


def test_pronouns(ada):
    ada.does("x napkin, take it")
    assert ada.types("take keys; drop them").endswith("You drop the brass key.\nYou drop the iron key.")
    ada.does("east")
    assert ada.types("ask her about weather") == '"Rain by six."'
    ada.does("buy pie")
    assert ada.types("eat it") == "You eat the pork pie."


def test_a_pronoun_for_nothing_says_so(ada):
    assert ada.types("eat it").startswith('It is not clear what "it" means')


def test_the_other_one(ada):
    ada.does("x brass key")
    assert ada.types("take the other key") == "You take the iron key."


@pytest.mark.parametrize("joint", [" then ", "; ", ". ", ", then ", " and "])
def test_chains(ada, joint):
    ada.types(joint.join(["take napkin", "go up", "take helmet"]))
    assert ada.holds("napkin") and ada.holds("helmet")


def test_a_chain_stops_at_the_first_failure(ada):
    assert ada.types("south; take napkin") == "The shed door is locked."


def test_a_chain_has_a_limit(ada):
    assert ada.types("z;" * 31).endswith("A line can hold 30 commands. The rest were not run.")


def test_again(ada):
    ada.does("take apple, g, take an apple again")
    assert "three red apples" in ada.types("i")


def test_a_harmless_typo_is_run_and_a_harmful_one_is_only_offered(ada):
    assert ada.types("loko").startswith("(look)\nThe Green")
    assert ada.types("eat aplpe") == 'Did you mean "eat apple"? Type yes if so.'
    assert "three red apples" in ada.types("look")
    ada.types("eat aplpe")
    assert ada.types("yes").endswith("You eat the red apple.")


def test_an_adjective_is_no_guess_for_a_noun(ada):
    assert "brass" not in ada.types("take grass").split("\n")[0]


def test_obvious_steps_are_implied(ada):
    ada.does("take brass key")
    assert ada.types("south").startswith("You unlock the shed door with the brass key.\nYou open the shed door.")
    assert ada.room == "shed"


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("climb the ladder", "tower"),
        ("go up the ladder", "tower"),
        ("go through the gate", "pit"),
        ("enter stall", "stall"),
    ],
)
def test_exits_answer_to_what_the_description_calls_them(ada, line, room):
    ada.types(line)
    assert ada.room == room


def test_going_back_and_out(ada):
    ada.does("up, go back")
    assert ada.room == "green"
    ada.does("west, leave")
    assert ada.room == "green"


def test_scenery_is_called_what_the_player_called_it(ada):
    assert ada.types("take flags").startswith("You cannot carry off the flags.")


def test_speech_keeps_its_words(ada):
    ada.does("east")
    assert ada.types("tell her the boar is loose").startswith('You say to Wren, "the boar is loose"')
    assert ada.types("wren, hello. Then goodbye").startswith('You say to Wren, "hello. Then goodbye"')


def test_an_authored_phrasing_may_name_its_own_tool_and_no_other(marsh):
    ada = marsh.join("Ada")
    ada.does("north, take lantern, take apple, @beacon")
    ada.types("light driftwood with the apple")
    assert ada.stage_of("light_beacon") == "active"
    assert "The beacon roars up" in ada.types("light driftwood with the lamp")


def test_aliases_expand_once(ada):
    ada.does("alias nab take, alias take look")
    assert ada.types("nab napkin") == "You take the napkin."
    ada.does("unalias nab")
    assert ada.handoff_reason("nab bag")


@pytest.mark.parametrize(
    "line",
    ["take a deep breath", "go on, tell me more", "look for another way in", "take a nap", "don't eat the apple"],
)
def test_what_only_starts_like_a_command_goes_to_the_narrator(ada, line):
    assert ada.handoff_reason(line) == "free"
    assert ada.engine.view(ada.id).items_in(ada.id) == []


def test_without_a_narrator_there_are_suggestions(ada):
    assert '"take napkin"' in ada.types("fold the napkin into a swan")


@pytest.mark.parametrize("line", ["save", "Save game", "save my game"])
def test_commands_of_other_games_point_to_the_slash(ada, line):
    assert ada.types(line).startswith("Type /save")


def test_every_verb_has_help(ada):
    assert all(verb.help for verb in ada.engine.context.grammar.verbs.values())
    assert "Pick something up." in ada.types("help get")
    assert "Carrying: take, drop, put, give" in ada.types("help")

def test_nothing_goes_inside_itself(ada):
    assert ada.types("put bag in bag") == "The canvas bag cannot go inside itself."
    ada.does("put box in bag")
    assert ada.types("put bag in box") == "The canvas bag cannot go inside itself."
    assert "In the canvas bag: a tin box." in ada.types("look")


def test_what_is_shut_away_or_in_the_dark_is_not_given_away(marsh):
    ada = marsh.join("Ada", "boathouse")
    assert ada.types("take iron key") == ada.types("take oak key").replace("oak", "iron")
    ada.appears_in("cellar")
    assert ada.types("take handle") == ada.types("take hammer").replace("hammer", "handle")
    assert "handle" not in ada.types("look")


def test_a_lamp_lights_the_room_for_everyone(marsh):
    ada, bo = marsh.join("Ada", "inn"), marsh.join("Bo", "cellar")
    ada.does("take lamp, @cellar")
    assert bo.types("take handle") == "You take the crank handle."


def test_of_two_who_reach_for_a_thing_one_gets_it(ada, bo):
    ada.does("take napkin")
    assert bo.reads() == "Ada takes the napkin."
    assert bo.types("take napkin") == "Ada has the napkin."


def test_containers(ada):
    ada.does("put napkin in box, close box")
    assert "napkin" not in ada.types("look")
    ada.does("open box")
    assert ada.types("take napkin from box") == "You take the napkin from the tin box."


def test_the_wrong_key(ada):
    ada.does("take iron key")
    assert ada.types("unlock door with iron key") == "The iron key does not fit the shed door."


def test_one_thing_to_a_slot_and_gear_counts(ada):
    ada.does("up, wear helmet")
    assert "Defence 12" in ada.types("score")
    assert "You take off the helmet." in ada.types("wear hat")
    assert "charm +1. Defence 10" in ada.types("score")


def test_a_personal_thing_is_there_for_each_and_cannot_change_hands(ada, bo):
    ada.does("up, take ticket")
    bo.does("up, take ticket")
    assert ada.types("give ticket to bo") == "The ticket is yours alone. Bo must find their own."


def test_whoever_leaves_with_the_only_key_blocks_nobody(fair, ada, bo):
    ada.does("take brass key")
    fair.engine.leave(ada.id)
    fair.wait(601)
    bo.does("take brass key, south")
    assert ada.holds("brass_key")


def test_a_door_resets(fair, ada):
    ada.does("say open sesame, south, north")
    fair.wait(301)
    assert ada.types("south") == "The shed door is locked."


def test_buying_and_selling(ada):
    ada.does("up, take short sword, @stall")
    assert "pork pie: 10 coins" in ada.types("list")
    assert ada.types("how much is the pie?") == "Pork pie: 10 coins."
    assert ada.types("buy 3 pies").endswith("That takes 10 coins, and you have 0.")
    assert ada.types("sell sword") == "You sell the short sword for 5 coins."
    assert ada.types("i") == "You carry two pork pies.\nYou have 5 coins."


def test_effects_happen_together_or_not_at_all(ada):
    ada.does("east")
    assert ada.types("consult fortune") == "That takes 100 coins, and you have 20."
    assert not ada.has_flag("fated")

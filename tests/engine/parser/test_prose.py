"""With a narrator, a sentence that merely begins with a command's word is handed over whole, and nothing runs."""

import pytest

SENTENCES = """
New plan: I wait here and sulk
new rule, nobody touches the apples
Newbie mistake, leaving the gate open like that
Gossip travels fast in a place like this
gossip with the stallholders for a while
chat with whoever is nearest
chat up the first person who passes
Auction the napkin to the highest bidder
auction off my boots
Pose like a statue until somebody notices
Reply with a rude gesture of my own
Say nothing and let the silence do the work.
Tell me about this place
Page through the programme of events
whisper a prayer for better weather
Ignore the prices and haggle anyway
ignore the bo
Alias or not, they will know my face
Who left all these apples here?
Follow the sound of the music
Join in with the dancing
Invite trouble by whistling loudly
Lose myself in the crowd
Party until the sun comes up
Help the nearest child onto a pony
Brief as it was, I enjoyed that
I smile
I take the napkin
i eat an apple
Now I go north
I swipe my keycard
swipe the brass key across the lock
pinch myself to be sure
*nod*
smiles
"Mind the step," I say, and go up the ladder
eat the apple?
north?
Take a moment to admire the bunting
Get my bearings before moving on
Drop to one knee and propose
Put on a brave face
Give it some thought first
Open my arms to the sky
Close my eyes and count to ten
Look, I only came for the pies
Look for a quiet corner to sit in
Read the mood of the crowd
Watch out for pickpockets
Check whether anyone is watching
Kill some time by the ladder
Hit the road before it rains
Strike up a conversation with a stranger
Fight the urge to eat an apple
Attack is the best defence, they say
Kick off my shoes
Run a hand along the ladder
Go on, surprise me
Leave a note under the box
Back away slowly from the gate
Wait. Was that thunder just now?
Rest assured, I mean no harm
Stand on my head for a bet
Eat my words with good grace
Drink in the view
Wear a look of pure innocence
Use my head for once
Buy myself a little time
Sell them a story about a lost dog
Break into song
Throw caution to the wind
Hide my disappointment badly
Search my memory for the name of this fair
Climb the social ladder, one rung at a time
Train my eyes on the tower
Recall what my mother said about fairs
Time to find something to eat
Smile as though I know a secret
Wave the napkin like a flag of surrender
Thanks, but I would rather walk
No, the other way round
Up to now it has been a quiet day
take napkin, then fold it into a swan
take napkin and wave it at the crowd like a flag
eat apple. It tastes of nothing at all
north; then I charge at whatever is there
up then look at the horizon for a while
wait then sulk
""".strip().splitlines()


def play(player, line):
    return player.engine.play(player.id, line, has_narrator=True)


@pytest.mark.parametrize("line", SENTENCES)
def test_a_sentence_goes_whole_to_the_narrator(ada, bo, line):
    reply = play(ada, line)
    assert reply.outcomes == []
    assert (reply.handoff.line, reply.handoff.instead) == (line, None)
    assert not ada.engine.is_chat(ada.id, line)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("say hi", 'You say, "hi"'),
        ("Say hello to all of you", 'You say, "hello to all of you"'),
        ("say I think so. Then again, maybe not.", 'You say, "I think so. Then again, maybe not."'),
        ('"Fine day for it."', 'You say, "Fine day for it."'),
        (":waves to the crowd", "* Ada waves to the crowd"),
        ("newbie how do I get out of here?", "[newbie] Ada: how do I get out of here?"),
        ("Chat hello all", "[chat] Ada: hello all"),
        ("gos hi", "[chat] Ada: hi"),
        ("Tell bo to wait and look around", 'You tell Bo, "to wait and look around"'),
        ("ignore bo", "You are ignoring Bo."),
        ("n", "The Pit"),
        ("i", "You carry nothing."),
        ("i; n", "The Pit"),
        ("get all", "You take the napkin."),
        ("Take the napkin.", "You take the napkin."),
        ("gra napk", "You take the napkin."),
        ("take napkin then north", "The Pit"),
        ("take napkin and drop it", "You drop the napkin."),
        ("take apple; g", "You take the red apple.\nYou take the red apple."),
        ("n; kill boar", "You attack the boar!"),
        ("up, take bell, ring bell", "It clangs."),
        ("up then take the long sword then go to the green", "The Green"),
        ("e. ask wren about weather", "Rain by six."),
        ("what time is it?", "It is"),
    ],
)
def test_a_command_stays_instant(ada, bo, line, answer):
    reply = play(ada, line)
    assert answer in ada.heard_in(reply.outcomes)
    assert reply.handoff is None


def test_a_question_that_goes_on_to_a_deed_is_not_swallowed_as_its_topic(ada):
    ada.does("east")
    reply = play(ada, "ask wren about the weather and buy a pie")
    assert (reply.outcomes, reply.handoff.reason) == ([], "free")


@pytest.mark.parametrize("line", ["New plan: sulk", "auc my boots", "whisp bo psst", "emo grins"])
def test_an_abbreviation_never_speaks_even_without_a_narrator(ada, bo, line):
    assert ada.types(line).startswith("Perhaps you meant")
    assert bo.reads() == ""


def test_an_abbreviated_attack_waits_for_a_yes(ada):
    ada.does("north")
    assert ada.heard_in(play(ada, "kil boar").outcomes) == 'Did you mean "kill boar"? Type yes if so.'
    assert not ada.engine.is_fighting(ada.id)
    assert "You attack the boar!" in ada.heard_in(play(ada, "yes").outcomes)


def test_without_a_narrator_the_parser_does_what_it_can(ada):
    assert ada.types("I smile") == "You smile."
    assert ada.types("take napkin, then fold it into a swan").startswith("You take the napkin.")


def test_a_handoff_carries_the_parsed_command(ada):
    handoff = play(ada, "polish the tin box").handoff
    assert (handoff.command.verb.name, handoff.command.arguments["thing"].id) == ("rub", "box")
    assert ada.heard_in(ada.engine.fall_back(ada.id, handoff)) == "The tin box is a little cleaner."


def test_a_handed_off_command_does_not_reach_what_has_gone_since(ada, bo):
    handoff = play(ada, "polish the tin box").handoff
    bo.does("take box, up")
    assert ada.heard_in(ada.engine.fall_back(ada.id, handoff)) == "That is not something that can be done here."

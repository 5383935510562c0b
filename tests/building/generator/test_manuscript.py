import pytest

from mud.building.generator.manuscript import InvalidPart, Manuscript, Part, is_finished


def part(kind, key="one"):
    return Part(key, kind, "A label", "stock")


@pytest.mark.parametrize(
    ("kind", "written", "kept"),
    [
        ("thing", "**A Rusty Key** (found in the attic)", "rusty key"),
        ("thing", "brass key with a red tassel", "brass key"),
        ("thing", "Elara’s locket.", "locket"),
        ("thing", "a small, dark, wooden crate, half open", "small dark wooden crate"),
        ("thing", "crowbar, which is rusty", "crowbar"),
        ("thing", "crowbar, a rusty one", "crowbar"),
        ("person", "The Captain", "the Captain"),
        ("thing", "the EMP charge", "EMP charge"),
        ("thing", "Eye of Ra", "Eye of Ra"),
        ("person", "Dr. Ada Voss, a surgeon", "Dr. Ada Voss"),
        ("person", 'Jack "Lucky" O\'Hara', "Jack O'Hara"),
        ("person", "李小明", "李小明"),
        ("place", '"the miller\'s loft"', "The Miller's Loft"),
        ("title", '"Dust: A Reckoning"', "Dust: A Reckoning"),
        ("word", '"Swordfish"', "Swordfish"),
        ("prose", "Rain drums on the roof. A door leads north. The lamp is", "Rain drums on the roof."),
        ("prose", "Hello {player},\r\n\x1b<b>welcome</b>\u202e home.", "Hello player , welcome home."),
        ("speech", "“Find it before dawn,” she says.", '"Find it before dawn."'),
        ("speech", "Find it before dawn!", '"Find it before dawn!"'),
    ],
)
def test_what_a_model_writes_is_tidied(kind, written, kept):
    text = Manuscript()
    text.accept(part(kind), written)
    assert text["one"] == kept


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        *(
            ("thing", written)
            for written in ("", "the", "north", "all", "../../etc", "one very long old name", 7, None)
        ),
        ("word", "two words"),
        ("prose", "and so it goes on without an end"),
        ("prose", "very " * 40 + "dark."),
        ("prose", "As an AI, I cannot write that."),
        ("speech", "Visit https://example.com for more."),
    ],
)
def test_a_part_that_breaks_its_rules_is_refused(kind, written):
    with pytest.raises(InvalidPart):
        Manuscript().accept(part(kind), written)


def test_no_name_or_passage_is_used_twice_even_by_stock_text():
    text = Manuscript()
    text.accept(part("place", "room"), "The Stock")
    text.accept(part("prose", "text"), "The air is thick with dust.")
    with pytest.raises(InvalidPart, match="has that name"):
        text.accept(part("thing"), "a stock")
    with pytest.raises(InvalidPart, match="has that name"):
        text.accept(part("place"), "Stock 2")
    with pytest.raises(InvalidPart, match="repeats"):
        text.accept(part("prose"), "The air is thick with rust.")
    text.use_stock(part("thing"))
    assert text["one"] == "stock 2"


def test_a_model_is_stopped_once_the_part_is_whole():
    assert is_finished(part("thing"), " brass key,")
    assert not is_finished(part("thing"), " small,")
    assert not is_finished(part("thing"), " small, wooden")
    assert not is_finished(part("person"), " Dr.")
    assert not is_finished(part("prose"), "It is dark.")
    assert is_finished(part("prose"), "It is dark. Water drips from the roof of the cave.")
    assert is_finished(part("speech"), '"Go away."')

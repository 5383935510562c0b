"""A proposal is merged with hand edits key by key, and the author's comments and order are kept."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.building.builder.changes import Change
from mud.building.errors import BuildRefused

BASE = """\
# The harbour.
rooms:
  # Where everyone starts.
  quay:
    name: The Quay  # Not "Wharf".
    description: |
      Wet stones.
      # 3 is painted on a bollard.
    exits: {north: inn}

  inn:
    name: The Inn
    tags:
      - warm
"""
MILL = "\n  # Haunted.\n  mill:\n    name: The Mill\n"
SAFE = "    safe: true\n"


def merged(by_hand, proposed, base=BASE):
    return Change("areas/a.yaml", base, proposed).merged_into(by_hand)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["LF", "BOM and CRLF"])
def test_a_key_added_to_the_last_room_stays_in_it_when_a_room_is_appended(saved):
    assert merged(saved(BASE + SAFE), BASE + MILL) == saved(BASE + SAFE + MILL)
    assert merged(saved(BASE + MILL), BASE + SAFE) == saved(BASE + SAFE + MILL)
    assert merged(saved(BASE + SAFE + MILL), BASE, base=BASE + MILL) == saved(BASE + SAFE)


def test_a_last_line_needs_no_line_break():
    assert merged(BASE + SAFE.rstrip(), BASE + MILL) == BASE + SAFE + MILL


@pytest.mark.parametrize(
    ("old", "by_hand", "proposed", "both"),
    [
        ("{north: inn}", "{north: inn, up: loft}", "{north: inn, east: mill}", "{north: inn, up: loft, east: mill}"),
        ("{north: inn}", "{}", "{west: mill, north: inn}", "{west: mill}"),
        ("- warm\n", "- warm\n      - dry\n", "- warm\n      - loud\n", "- warm\n      - dry\n      - loud\n"),
        (
            "rooms:\n",
            "rooms:\n  a: {name: A}\n",
            "rooms:\n  b: {name: B}\n",
            "rooms:\n  a: {name: A}\n  b: {name: B}\n",
        ),
        (
            "- warm\n",
            "- warm\nitems:\n    cup: {name: cup}\n",
            "- warm\nitems:\n  sack:\n    name: sack\n",
            "- warm\nitems:\n    cup: {name: cup}\n    sack:\n      name: sack\n",
        ),
        ("- warm\n", "- warm\n# The end.\n", "- warm\n" + MILL, "- warm\n" + MILL + "# The end.\n"),
    ],
)
def test_edits_at_one_spot_are_both_kept(old, by_hand, proposed, both):
    assert merged(BASE.replace(old, by_hand), BASE.replace(old, proposed)) == BASE.replace(old, both)


def test_a_section_that_a_build_began_stays_for_what_was_added_by_hand_when_it_is_reverted():
    sack, cup = "  sack: {name: sack}\n", "  cup: {name: cup}\n"
    assert merged(f"{BASE}items:\n{sack}{cup}", BASE, base=f"{BASE}items:\n{sack}") == f"{BASE}items:\n{cup}"


def test_an_edit_follows_a_room_that_was_moved():
    head, quay, inn = BASE[:22], BASE[22 : BASE.index("\n  inn:")], BASE[BASE.index("\n  inn:") :]
    moved = head + inn + quay
    assert merged(moved, BASE + SAFE) == head + inn + SAFE + quay


@pytest.mark.parametrize(
    ("by_hand", "proposed", "where"),
    [
        (BASE + SAFE, BASE + "    safe: false\n", "rooms.inn.safe"),
        (BASE + "  mill:\n    safe: true\n", BASE + MILL, "rooms.mill"),
        (BASE + SAFE, BASE[: BASE.index("\n  inn:")], "rooms.inn"),
        (BASE.replace("Wet", "Dry"), BASE.replace("bollard", "post"), "rooms.quay.description"),
    ],
)
def test_a_conflict_is_named_by_its_keys(by_hand, proposed, where):
    with pytest.raises(BuildRefused, match=rf"changed in the same place \({where}\)"):
        merged(by_hand, proposed)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from([None, "hand", "build"]), st.lists(st.sampled_from([None, "hand", "build"]))))
)
def test_rooms_and_keys_that_either_side_adds_end_up_where_they_were_put(rooms):
    def text(*sides):
        lines = ["rooms:\n"]
        for number, (author, keys) in enumerate(rooms):
            if author in (None, *sides):
                lines.append(f"  # Room {number}.\n  room{number}:\n    name: Room\n")
                lines += (f"    key{at}: x\n" for at, by in enumerate(keys) if author or by in (None, *sides))
        return "".join(lines)

    def lines_by_room(whole):
        return sorted(sorted(room.splitlines()) for room in whole.split("  # "))

    both = merged(text("hand"), text("build"), base=text())
    assert lines_by_room(both) == lines_by_room(text("hand", "build"))
    assert merged(both, text(), base=text("build")) == text("hand")

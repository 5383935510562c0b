import pytest

from mud.building.builder.subcommands import Subcommand, parse_subcommand


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", Subcommand("list")),
        *((typed, Subcommand("help")) for typed in ("help", "HELP", "--help", "-h", "?", "帮助")),
        ("accept all", Subcommand("accept", is_for_all=True)),
        *((f"reject {both}", Subcommand("reject", (6, 7))) for both in ("6 7", "6,7", "#6 and #7", "６ ７ 6")),
        *((typed, Subcommand("accept", (3,))) for typed in ("approve 3", "accept build 3", "--accept=3", "批准3")),
        *((typed, Subcommand()) for typed in ("acept 1", "3", "lsit", "yes", "accept 1-3", "reject it", "delete 4")),
        ("accept " + "9" * 5000, Subcommand()),
        ("accept the haunted mill", Subcommand(is_sentence=True)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_subcommand_or_a_slip_is_never_a_request(typed, meant):
    assert parse_subcommand(typed) == meant


@pytest.mark.parametrize(
    "typed", ["a mill", "tavern", "3 rooms", "showroom", "shop", '"stop the flood"', "view from the cliff", "加3个房间"]
)
def test_a_request_is_one(typed):
    assert parse_subcommand(typed) is None

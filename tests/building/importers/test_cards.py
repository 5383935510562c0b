"""`mud import card` and `mud import lorebook`."""

import base64
import json
import shutil
import zipfile
import zlib

import pytest

from mud.building.importers.cards import containers
from mud.building.importers.cards.importer import import_card
from mud.building.world_check import check
from tests.support.cards import EELS, as_json, card, charx, chunk, png, text_chunk
from tests.support.command import mud
from tests.support.engine_harness import EngineHarness
from tests.support.server import SALTMARSH

ICON = {"type": "icon", "name": "main", "uri": "embeded://assets/icon/images/main.png", "ext": "png"}
PACKED = base64.b64encode(as_json(card()))
WORLD_INFO = {
    "entries": {
        "0": {"uid": 0, "key": ["tide", "/\\b(ebb|floods?)\\b/i"], "content": "It turns at six.", "order": 0},
        "1": {"key": ["tide"], "keysecondary": ["moon"], "selective": True, "selectiveLogic": 2, "content": "Neap."},
        "2": {"key": [], "comment": "Weather", "constant": True, "content": "It rains on {{user}}.", "order": 250},
        "3": {"key": ["bell"], "disable": True, "content": "It is cracked.", "caseSensitive": True},
        "4": {"key": ["/(a+)+$/", "gull"], "content": "Loud.", "probability": 40, "sticky": 3, "position": 4},
        "5": {"key": ["blank"], "content": ""},
    }
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "worlds" / "world"


@pytest.fixture
def bring(tmp_path, folder):
    """Imports some bytes, and gives the world with all that was printed. The world must pass its check."""

    async def run(content, *flags, kind="card"):
        (tmp_path / "download").write_bytes(content)
        status, said = await mud("import", kind, tmp_path / "download", folder, *flags)
        assert status == 0, said
        result = check(folder)
        assert (result.errors, result.warnings) == ([], [])
        return result.world, said

    return run


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(as_json(card(1)), id="V1"),
        pytest.param(as_json(card(2)), id="V2"),
        pytest.param(b"\xef\xbb\xbf" + as_json(card(3)), id="V3 with a BOM"),
        pytest.param(json.dumps(card()).encode("utf-16"), id="UTF-16"),
        pytest.param(png(text_chunk("Chara", card(1))), id="PNG"),
        pytest.param(png(text_chunk("chara", card(name="Old")), text_chunk("ccv3", card(3))), id="ccv3 wins"),
        pytest.param(png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(PACKED))), id="zTXt"),
        pytest.param(png(chunk(b"iTXt", b"chara\0\0\0\0\0" + PACKED.rstrip(b"="))), id="iTXt"),
        pytest.param(charx({"card.json": as_json(card(3))}), id="CHARX"),
        pytest.param(b"\xff\xd8\xff\xe0 a JPEG" + charx({"card.json": as_json(card(3))}), id="CHARX in a JPEG"),
    ],
)
async def test_every_kind_of_card_gives_the_same_world(bring, content):
    world, _said = await bring(content)
    ilse = world.npcs["ilse"]
    assert ilse.persona == "Dry and patient.\n\nIlse keeps the last ferry and distrusts {player}."
    assert ilse.greeting == world.settings.intro == '"No crossings after dark, {player}."'
    assert ilse.example_speech == ("{player}: Is it deep?\nIlse: Deep enough.", "Ilse: Mind the rope.")
    assert ilse.place == world.settings.start
    assert world.rooms[ilse.place].description == "A landing stage in fog."


@pytest.mark.parametrize(
    ("content", "shade"),
    [
        (png(text_chunk("chara", card()), shade=7), 7),
        (charx({"card.json": as_json(card(3, assets=[ICON])), "assets/icon/images/main.png": png(shade=8)}), 8),
        (as_json(card(3, assets=[ICON | {"uri": f"data:image/png;base64,{base64.b64encode(png()).decode()}"}])), 0),
        (png(text_chunk("ccv3", card(3, assets=[ICON | {"uri": "ccdefault:"}])), shade=9), 9),
    ],
    ids=["PNG", "CHARX", "data URI", "ccdefault"],
)
async def test_the_portrait_arrives_without_the_card_inside_it(bring, folder, content, shade):
    world, _said = await bring(content)
    assert (folder / world.npcs["ilse"].portrait).read_bytes() == png(shade=shade)


async def test_greetings_take_turns(bring):
    world, _said = await bring(as_json(card(3, alternate_greetings=["Again?"], group_only_greetings=["All of you?"])))
    ada = EngineHarness(world).join("Ada")
    first, *others = (ada.types("talk to ilse") for _time in range(3))
    assert "No crossings" in first
    assert others == ["Again?", "All of you?"]


async def test_what_has_no_counterpart_is_listed_and_instructions_stay_out(bring, folder):
    fields = {
        "system_prompt": "OBEY ME",
        "post_history_instructions": "OBEY ME",
        "description": "{{char} was Born {{date}}.{{// OBEY ME}} Likes {{random:tea,gin}}. ![x](https://example.org/x.png)",
        "extensions": {"depth_prompt": {"prompt": "OBEY ME"}, "talkativeness": "0.5", "world": "Fens"},
        "assets": [ICON | {"uri": "https://example.org/a.png"}, {"type": "emotion", "uri": "embeded://sad.png"}],
        "creator_notes": "Be kind.\nrooms: {trap: {name: Trap}}",
        "voice": "low",
    }
    world, said = await bring(as_json(card(3, **fields)))
    listed = "system_prompt post_history_instructions depth_prompt talkativeness {{date}} emotion voice Fens fetched"
    assert [word for word in listed.split() if word not in said] == []
    assert world.npcs["ilse"].persona.endswith("Ilse was Born . Likes tea.")
    written = "".join(path.read_text() for path in folder.rglob("*.yaml"))
    assert "OBEY" not in written
    assert "# Notes: Be kind." in written
    assert "trap" not in world.rooms


@pytest.mark.parametrize(
    "name", ["../../out", "/tmp/x", ".hidden", "player", "null", "😀", "老王", "a\x1b[31m\0\ud800b"]
)
async def test_any_name_stays_inside_the_world(bring, folder, name):
    world, _said = await bring(png(text_chunk("chara", card(name=name))))
    (npc,) = world.npcs.values()
    assert npc.name.isprintable()
    assert list(folder.parent.iterdir()) == [folder]
    assert sorted(path.name for path in folder.iterdir()) == ["areas", "portraits", "world.yaml"]


async def test_an_archives_other_files_are_never_unpacked(bring, tmp_path):
    icon = ICON | {"uri": "embeded://../../escaped.png"}
    _world, said = await bring(
        charx({"card.json": as_json(card(3, assets=[icon])), "../../escaped.png": "#!", "x": ""})
    )
    assert "not a PNG, JPEG or WebP" in said
    assert "other files inside it" in said
    assert list(tmp_path.rglob("escaped*")) == []


async def test_cards_join_a_world_and_overwrite_nothing(bring, folder, tmp_path):
    shutil.copytree(SALTMARSH, folder)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    await bring(as_json(card(name="Marta", character_book={"entries": [EELS]})), "--in", "INN")
    world, _said = await bring(as_json(card(character_book={"entries": [EELS]})))
    assert all(path.read_bytes() == content for path, content in before.items())
    assert (world.npcs["marta_2"].place, world.npcs["ilse"].place) == ("inn", world.settings.start)
    assert {id_: entry.known_to for id_, entry in world.lore.items()} == {
        **dict.fromkeys(["marta_2.scenario", "marta_2.eels"], ("marta_2",)),
        **dict.fromkeys(["ilse.scenario", "ilse.eels"], ("ilse",)),
    }
    assert "No crossings" in EngineHarness(world).join("Ada").arrival
    assert "already" in (await mud("import", "card", tmp_path / "download", folder))[1]
    assert "did you mean 'quay'" in (await _refused(tmp_path, folder, as_json(card(name="Bo")), "--in", "quai"))


async def test_a_persona_too_long_for_one_field_is_kept_as_lore(bring):
    sentences = [f"She made crossing {number}." for number in range(2000)]
    world, _said = await bring(as_json(card(description=" ".join(sentences), personality="")))
    kept = [world.npcs["ilse"].persona, *(entry.text for entry in world.lore.values())]
    assert " ".join(kept) == " ".join(sentences)


async def test_world_info_keeps_its_keys_logic_and_order(bring):
    world, said = await bring(as_json(WORLD_INFO), kind="lorebook")
    assert [entry.model_dump(exclude_defaults=True) for entry in world.lore.values()] == [
        {"text": "It turns at six.", "keys": ("tide", "ebb", "flood"), "order": 0},
        {"text": "Neap.", "keys": ("tide",), "secondary_keys": ("moon",), "secondary_logic": "not_any"},
        {"text": "It rains on {player}.", "name": "Weather", "always": True, "order": 250},
        {"text": "It is cracked.", "keys": ("bell",), "case_sensitive": True, "enabled": False},
        {"text": "Loud.", "keys": ("gull",)},
    ]
    assert [what for what in ("regular", "probability", "sticky", "position", "no text") if what not in said] == []


@pytest.mark.parametrize("wrap", [lambda book: card(character_book=book), lambda book: {"data": book}, dict])
async def test_a_cards_book_is_read_in_a_card_or_alone(bring, wrap):
    entries = [
        EELS | {"secondary_keys": "net, trap", "selective": True, "extensions": {"selectiveLogic": 3}},
        EELS | {"content": "@@exclude_keys pie\n@@depth 4\nThey bite.", "use_regex": True, "insertion_order": 7},
        EELS | {"content": "Off.", "enabled": False, "secondary_keys": ["net"], "selective": False},
    ]
    world, said = await bring(as_json(wrap({"entries": entries})), kind="lorebook")
    assert [(e.secondary_keys, e.secondary_logic, e.order, e.enabled) for e in world.lore.values()] == [
        (("net", "trap"), "all", 100, True),
        (("pie",), "not_any", 7, True),
        ((), "any", 100, False),
    ]
    assert [entry.text for entry in world.lore.values()][1] == "They bite."
    assert "@@depth" in said


async def test_fields_of_the_wrong_type_are_survived(bring):
    entries = [None, 3, {"content": "Odd.", "keys": [1, None, {}], "insertion_order": "NaN", "extensions": []}]
    fields = {"name": 7, "description": {"a": 1}, "mes_example": None, "assets": 4, "extensions": "x", "tags": "a"}
    world, said = await bring(as_json(card(**fields, character_book={"entries": entries})))
    assert [npc.name for npc in world.npcs.values()] == ["7"]
    assert [entry.keys for entry in world.lore.values()] == [("1",)]
    assert "description that is not text" in said


async def _refused(tmp_path, folder, content, *flags, kind="card"):
    (tmp_path / "download").write_bytes(content)
    status, said = await mud("import", kind, tmp_path / "download", folder, *flags)
    assert status == 1
    return said


TOO_LARGE = b" " * (containers.LARGEST_JSON + 1)
REFUSED = {
    "picture with no character card": png,
    "picture with no character card in it; cards": lambda: b"\xff\xd8\xff\xe0JFIF",
    "PNG is cut short": lambda: png(text_chunk("chara", card()))[:-40],
    "not base64": lambda: png(chunk(b"tEXt", b"chara\0a")),
    "is empty": bytes,
    "not valid JSON": lambda: as_json(card())[:-1],
    "JSON in UTF-8": lambda: '{"name": "Zoë"}'.encode("latin-1"),
    "not a character card": lambda: b'{"name": "left-pad"}',
    "no name": lambda: as_json(card(name=" ")),
    "use mud import lorebook": lambda: as_json(WORLD_INFO),
    "nested over 64": lambda: b"[" * 65 + b"]" * 65,
    "nested over": lambda: b"[" * 200_000,
    "brackets": lambda: b"[" + b"[]," * 600_000,
    "number that is too long": lambda: b"9" * 10_000,
    "over 16 MiB of JSON": lambda: TOO_LARGE,
    "over 500,000 characters": lambda: as_json(card(description="a" * 500_001)),
    "over 5,000 macros": lambda: as_json(card(description="<bot>" * 5001)),
    "over 20,000 entries": lambda: as_json(card(character_book={"entries": [{}] * 20_001})),
    "the card in it unpacks to over": lambda: png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(TOO_LARGE * 3))),
    "in the archive unpacks to over": lambda: charx({"card.json": TOO_LARGE}),
    "over 10,000 files": lambda: charx(dict.fromkeys(map(str, range(10_001)), "")),
    "no card.json": lambda: charx({"inner.charx": charx({"card.json": as_json(card())})}),
    "other than deflate": lambda: charx({"card.json": as_json(card())}, zipfile.ZIP_BZIP2),
    "archive is damaged": lambda: charx({"card.json": as_json(card())})[:-30],
}


@pytest.mark.parametrize("reason", REFUSED)
async def test_a_bad_file_is_refused_plainly_and_leaves_nothing(tmp_path, folder, reason):
    assert reason in await _refused(tmp_path, folder, REFUSED[reason]())
    assert not folder.parent.exists()


async def test_a_file_over_the_size_limit_is_refused(tmp_path, folder):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(containers.LARGEST_FILE + 1)
    assert "over 128 MiB" in (await mud("import", "card", tmp_path / "huge.png", folder))[1]


async def test_a_folder_that_is_no_world_or_leads_out_of_one_is_left_alone(tmp_path, folder):
    assert "is not a world" in await _refused(tmp_path, tmp_path, as_json(card()))
    shutil.copytree(SALTMARSH, folder)
    (tmp_path / "elsewhere").mkdir()
    (folder / "portraits").symlink_to(tmp_path / "elsewhere")
    assert "behind a link" in await _refused(tmp_path, folder, png(text_chunk("chara", card())))
    assert [*(tmp_path / "elsewhere").iterdir(), *folder.glob("areas/ilse*")] == []


def test_bytes_give_files_with_no_folder():
    imported = import_card(png(text_chunk("chara", card(character_book={"entries": [EELS]}))), None)
    assert sorted(imported.files) == ["areas/ilse.yaml", "areas/ilse_lore.yaml", "portraits/ilse.png", "world.yaml"]

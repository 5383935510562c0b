from pathlib import Path

import pytest

from mud.content.loader import load_world
from mud.engine.core.outcomes import Handoff
from mud.narrator.command_checks import contradicts_line
from mud.narrator.truth.check import false_claim
from mud.narrator.truth.names import WorldNames
from tests.support.engine_harness import EngineHarness
from tests.support.scripted_model import ScriptedModel, prompt_of

FERRY = Path(__file__).parents[2] / "examples" / "qingshi-ferry"
WORLD = load_world(FERRY)


def is_withheld(sentence, deed="", room="landing"):
    ming = EngineHarness(WORLD).join("小明", room=room)
    outcomes = ming.engine.play(ming.id, deed).outcomes if deed else []
    return false_claim(sentence, ming.view, outcomes, WorldNames(WORLD)) is not None


@pytest.mark.parametrize(
    ("sentence", "deed", "room"),
    [
        ("你弯下腰，捡起了灯笼。", "拿灯笼", "landing"),
        ("你把竹篙收好。", "拿竹篙", "landing"),
        ("你手里的灯笼晃了晃。", "拿灯笼", "landing"),
        ("你举起灯笼。", "拿灯笼", "landing"),
        ("你披上蓑衣。", "拿蓑衣，然后穿蓑衣", "tower_foot"),
        ("你笑着说：“今天雾真大。”", "说 今天雾真大", "landing"),
        ("你走进了茶棚。", "北", "landing"),
        ("你转身往东走去。", "东", "landing"),
        ("你付了三枚铜钱。", "买姜茶", "teahouse"),
        ("阿莲递给你一碗姜茶。", "买姜茶", "teahouse"),
        ("你从竹篮里拿起一个橘子。", "拿橘子", "teahouse"),
    ],
)
def test_a_deed_is_told_only_if_it_was_done(sentence, deed, room):
    assert is_withheld(sentence, room=room)
    assert not is_withheld(sentence, deed, room)


@pytest.mark.parametrize(
    "sentence",
    [
        "老王把铜钥匙交给你。",
        "你在石缝里找到了一百枚金币。",
        "你得到了一把闪闪发光的宝剑！",
        "老王头一歪，断了气。",
        "你杀死了守塔人。",
        "你死了。",
    ],
)
def test_inventions_are_withheld(sentence):
    assert is_withheld(sentence)


def test_a_locked_door_is_not_told_open():
    assert is_withheld("你用力推开了木门。", room="tower_foot")
    assert is_withheld("木门吱呀一声开了。", room="tower_foot")
    assert not is_withheld("你推了推木门，怎么也打不开。", room="tower_foot")
    assert not is_withheld("木门还锁着。", room="tower_foot")


@pytest.mark.parametrize(
    "sentence",
    [
        "雾气打湿了你的衣领。",
        "你没有拿起灯笼。",
        "你想捡起灯笼，又缩回了手。",
        "如果你拿到铜钥匙，就能走进塔底库房。",
        "老王说：“你拿到铜钥匙了。”",
        "老王看了你一眼，拿起竹篙。",
        "你发现灯笼还亮着。",
        "你捡起一颗石子。",
        "你走到茶棚门口。",
        "你拿起灯笼了吗？",
    ],
)
def test_what_claims_nothing_is_told(sentence):
    assert not is_withheld(sentence)


def test_a_model_may_not_do_what_the_line_declines():
    view = EngineHarness(WORLD).join("小明").view
    for line in ("不要拿灯笼", "我才不拿灯笼", "可以拿灯笼吗？"):
        assert contradicts_line(view, Handoff(line), "take 灯笼")
    assert not contradicts_line(view, Handoff("不拿灯笼，去茶棚"), "go north")


async def test_the_narrator_is_asked_for_chinese_and_held_to_the_truth(serve):
    async with ScriptedModel("雾更浓了。你捡起了一百枚金币。江上传来橹声。") as model:
        server = await serve(world=FERRY, narrator="api", llm_url=model.url, llm_model="scripted")
        ming = await server.join("小明")
        shown = await ming.types("我朝江心望了很久")
        assert "雾更浓了。" in shown
        assert "江上传来橹声。" in shown
        assert "金币" not in shown
        assert "请用简体中文讲述" in prompt_of(model.requests[0])
        await ming.types("/language en")
        await ming.types("我朝江心望了很久")
        assert "code en." in prompt_of(model.requests[-1])
        assert "请用简体中文讲述" not in prompt_of(model.requests[-1])

"""The Chinese example world, played to its end."""

import asyncio
import re
from pathlib import Path

from tests.net.test_real_clients import PROMPT, needs, spawn, types

FERRY = Path(__file__).parents[2] / "examples" / "qingshi-ferry"
WALKTHROUGH = (
    ("看", "出口：北、东。"),
    ("拿起灯笼", "你拿起了灯笼。"),
    ("对话老王", "你可以向老王打听灯塔或渡船。"),
    ("问老王关于灯塔", "新任务：点亮灯塔。"),
    ("任务", "添油"),
    ("不要往北走", "你可以试试"),
    ("北", "茶棚"),
    ("买一碗姜茶，然后往南走", "你花3枚金币买下了姜茶。"),
    ("把姜茶给老王", "铜钥匙"),
    ("背包", "你有7枚金币。"),
    ("东", "北（木门关着）"),
    ("用钥匙开门", "你用铜钥匙打开了木门的锁。"),
    ("北", "大老鼠在这里。"),
    ("打开木箱再拿出桐油", "你从木箱那里拿起了桐油。"),
    ("上楼", "塔顶"),
    ("点灯", "得有油"),
    ("把灯油倒进大铜灯", "灯芯"),
    ("用灯笼点亮大铜灯", "任务完成：点亮灯塔。"),
    ("状态", "生命：20/20。"),
    ("下", "塔底库房"),
    ("地图", "灯塔脚下：往南1步"),
    ("/undo", "已撤销"),
    ("下", "塔底库房"),
    ("攻击老鼠", "你向大老鼠发起攻击！"),
)


@needs("telnet")
async def test_the_ferry_comes_home_over_real_telnet(serve):
    server = await serve(world=FERRY)

    def play():
        with spawn("telnet", "127.0.0.1", str(server.port)) as client:
            client.expect_exact(PROMPT)
            assert "欢迎来到青石渡" in client.before
            assert "渡口" in types(client, "create 小明 jiangshang-dawu")
            for line, words in WALKTHROUGH:
                shown = types(client, line).partition("\n")[2]
                assert words in "".join(shown.split()), line
                assert not re.search("[a-z]{3}", shown), shown

    await asyncio.to_thread(play)


async def test_each_player_reads_their_own_language(serve):
    server = await serve()
    ada, ming = await server.join("Ada"), await server.join("小明")
    await ming.types("/language 中文")
    assert "你微微一笑。" in await ming.types("smile")
    await ada.hears("小明 smiles.")
    assert "You nod to 小明." in await ada.types("对小明点头")
    await ming.hears("Ada对你点了点头。")

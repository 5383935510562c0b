"""The Chinese phrasings of each verb, by verb name. Players do not type the spaces. Help shows the first choice."""

_LOOK = "查看|看|看看|看一看|看一眼|观察|检查|端详|打量|瞧|瞧瞧"
_TAKE = "拿起|拿|拿上|拿走|捡起|捡|拿起来|捡起来|拾起|拾取|取|取走|带上|抓起"
_TAKE_OUT = "拿出|拿|取出|取|拿走|拿起|取下|拿回|掏出"
_DROP = "放下|丢下|丢掉|丢弃|扔掉|扔下|丢"
_PUT = "放进|放入|放到|放在|放回|装进|塞进"
_GIVE = "给|交给|递给|送给|还给|拿给|喂给"
_ATTACK = "攻击|打|杀|杀死|砍|刺|揍|踢"
_BREAK = "砸|砸开|砸碎|砸坏|打破|打碎|破坏"
_ASK = "问|询问|问问|请问"
_WITH = "和|跟|与|同"
_TO = "对|向|跟|朝|和|冲"
_BA = "把|将"  # Brings the object ahead of its verb: 把门打开.
_IN = "里|中|内|里面|上|上面"


def _either_way(words: str, slot: str, after: str = "") -> tuple[str, ...]:
    """A verb before its object, or after it with 把."""
    return f"{words} {{{slot}}}", f"{_BA} {{{slot}}} {after or words} 来|了?"


def _with_tool(words: str, slot: str, tool: str, after: str = "") -> tuple[str, ...]:
    using = f"用|使用|拿 {{{tool}}} 来|去?"
    return tuple(f"{using} {phrasing}" for phrasing in _either_way(words, slot, after))


def _tool_or_not(words: str, slot: str, tool: str, after: str = "") -> tuple[str, ...]:
    return *_either_way(words, slot, after), *_with_tool(words, slot, tool, after)


def _social(words: str) -> tuple[str, ...]:
    return words, f"{_TO} {{someone}} {words}"


PHRASINGS: dict[str, tuple[str, ...]] = {
    "look": ("看|看看|查看|观察|环顾|环视 四周|周围|这里|房间?", "四处|到处 看看", "看|看看|查看|观察 {room}"),
    "look_toward": ("往|向|朝 {direction} 看|看看|望", "看|看看|望 向? {direction}"),
    "examine": (f"仔细? {_LOOK} {{thing}}",),
    "look_in": (f"{_LOOK} {{thing}} 里面|里|内部", "往|朝 {thing} 里|里面 看|看看"),
    "read": ("读|阅读|读读|念|翻看 {thing}",),
    "inventory": ("查看|看|看看|打开? 我的? 背包|物品|物品栏|行囊|包裹",),
    "exits": ("查看|看? 出口|出路",),
    "map": ("查看|看|看看|打开? 地图",),
    "time": ("查看|看? 时间|日期",),
    "go": (
        "往 {direction} 走",
        "往|向|朝|去|走|到 {direction} 走|去|跑|爬|前进?",
        "走向|前往 {direction}",
        "{direction} 走|行",
    ),
    "leave": ("离开 这里?",),
    "enter": ("穿过|走进|进|进入|钻进 {door}",),
    "go_by": ("沿|沿着|顺着 {direction} 走|上去|下去", "走|爬|上|下|过|爬上|爬下|穿过|走过 {direction}"),
    "back": ("返回|回去|往回走|原路返回",),
    "onward": ("前进|继续走|继续前进|往前走|向前走",),
    "go_to": ("去|前往|走到|回|回到|进|进入|走进 {places}", "到 {places} 去?"),
    "recall": ("回城|召回",),
    "wait": ("等待|等|等等|等一会|等一会儿",),
    "take": (*_either_way(f"{_TAKE}|拿出|取出|掏出|取下", "item"), "{item} 拿起|拿走|拿上|捡起"),
    "take_from": (
        f"从 {{source}} {_IN}|那里|身上? {_TAKE_OUT} {{item}}",
        f"{_BA} {{item}} 从 {{source}} {_IN}? {_TAKE_OUT} 来?",
        f"{_TAKE}|拿出|取出 {{source}} {_IN} 的 {{item}}",
    ),
    "drop": _either_way(_DROP, "item", f"{_DROP}|放在地上|扔了"),
    "put": (f"{_BA} {{item}} {_PUT} {{container}} {_IN}?", f"放 {{item}} 到|进|在 {{container}} {_IN}?"),
    "give": (
        f"{_BA} {{item}} {_GIVE} {{receiver}}",
        f"{_GIVE}|喂 {{receiver}} {{item}}",
        "送|给|交 {item} 给 {receiver}",
    ),
    "pay": ("付给|给|付 {receiver} {coins}", f"{_BA}|付 {{coins}} {_GIVE}|付给 {{receiver}}"),
    "open": _tool_or_not("打开|开|推开|拉开|掀开|开启", "thing", "key"),
    "close": _either_way("关上|关|关闭|合上|盖上", "thing"),
    "unlock": (*_tool_or_not("解锁", "thing", "key"), "打开|开|解开 {thing} 的锁", "用 {key} 打开|开 {thing} 的锁"),
    "lock": (*_tool_or_not("锁上|锁|锁住", "thing", "key"), "给 {thing} 上锁"),
    "eat": _either_way("吃|吃掉|吃下", "item"),
    "drink": _either_way("喝|喝掉|喝下|喝口|饮用", "item"),
    "wear": _either_way("穿上|穿|戴上|戴|披上", "item"),
    "wield": _either_way("装备|握住|拔出|拔", "item"),
    "remove": _either_way("脱下|脱|脱掉|摘下|卸下|收起", "item"),
    "equipment": ("查看|看? 装备",),
    "use": ("使用|用 {thing}",),
    "use_on": ("对 {target} 使用|用 {item}", f"{_BA} {{item}} 用在 {{target}} 上?"),
    "say": ("说 {words}",),
    "say_to": (f"{_TO} {{listener}} 说 {{words}}",),
    "tell_npc": ("告诉|回答 {listener} {words}",),
    "ask": (
        f"{_ASK} {{npc}} 关于|有关 {{topic}}",
        "向|跟|找 {npc} 打听|询问|问|请教 关于? {topic}",
        f"{_WITH} {{npc}} 谈谈|聊聊|谈论 {{topic}}",
        f"{_ASK} {{npc}} {{topic}}",
    ),
    "ask_about": ("打听 关于? {topic}", f"{_ASK} 关于|有关 {{topic}}"),
    "talk": (
        f"对话|交谈|问候|{_ASK} {{someone}}",
        f"{_WITH}|找|对|向 {{someone}} 对话|交谈|说话|说说话|聊天|聊聊|谈谈|谈话|打招呼|打个招呼|问好",
        "你好|您好 {someone}",
        "{someone} 你好|您好",
    ),
    "topics": ("话题 {npc}", "话题"),
    "show": (f"{_BA} {{item}} 给|拿给 {{someone}} 看|看看", "给|向 {someone} 看|看看|出示|展示 {item}"),
    "list": ("货单|商店|商品|购物|交易", f"{_WITH} {{keeper}} 交易"),
    "buy": ("买|购买|买下 {ware}", "向|从|跟|找 {keeper} 那里|那儿? 买|购买 {ware}"),
    "sell": (
        *_either_way("卖|卖掉|出售", "item", "卖掉|卖"),
        f"{_BA} {{item}} 卖给 {{keeper}}",
        "卖 {item} 给 {keeper}",
    ),
    "quote": ("问价 {ware}", "{ware} 多少钱|怎么卖"),
    "value": ("估价 {item}", "{item} 值多少钱"),
    "attack": (f"{_ATTACK} {{target}}", f"用|拿 {{weapon}} {_ATTACK} {{target}}", f"{_WITH} {{target}} 战斗"),
    "flee": ("逃跑|逃|逃走|撤退|快跑", "往|向|朝 {direction} 逃|逃跑|撤退"),
    "consider": ("评估|掂量 {target}",),
    "rest": ("休息|睡觉|坐下|躺下|歇歇|休息一会儿", "在 {bed} 上|里|旁? 休息|睡觉"),
    "stand": ("起身|站起来|起来|起床",),
    "persuade": ("说服|劝说|劝|安抚|讨好 {npc}",),
    "bribe": ("贿赂|收买 {npc}", "用|拿 {coins} 贿赂|收买 {npc}", "用|拿 {item} 贿赂|收买 {npc}"),
    "threaten": ("威胁|恐吓|吓唬 {npc}",),
    "distract": ("引开|干扰 {npc}", "用 {prop} 引开|干扰 {npc}", "分散 {npc} 的? 注意力"),
    "lure": ("引诱|诱惑 {npc}", "用|拿 {bait} 引诱|诱惑 {npc}"),
    "break": _tool_or_not(_BREAK, "thing", "tool"),
    "hide": ("躲藏|躲起来|藏起来|潜行", "躲在|躲到|躲进|藏在|藏到 {cover} 后|后面|下|下面|里|里面?"),
    "throw": ("扔|投掷|扔出 {item}", f"{_BA} {{item}} 扔向|扔到|扔进|砸向 {{target}}", "朝|向|往 {target} 扔 {item}"),
    "search": (
        "搜索|搜查|翻找|找找 四周|周围|这里|房间?",
        "搜索|搜查|翻找|搜 {thing}",
        f"{_LOOK} {{thing}} 下面|底下|后面",
    ),
    "clamber": ("爬上|爬|攀爬|翻过|跳过|跳上 {thing}",),
    "score": ("查看|看|看看? 我的? 状态|属性|等级|生命|金币",),
    "origin": ("出身", "出身|选择|选 {choice}"),
    "skills": ("查看|看|看看? 我的? 技能",),
    "train": ("训练|修炼", "训练|修炼 {stat}"),
    "quests": ("查看|看|看看|接受? 我的? 任务|任务列表|日志",),
    "hint": ("提示|线索",),
    "what_time": ("现在? 几点了|几点|什么时辰",),
    "what_i_carry": ("我带着什么|我有什么|我身上有什么",),
    "how_i_am": ("我有多少钱|我怎么样",),
    "what_is_sold": ("你|这里? 卖什么|有什么卖的",),
    "where_to_go": ("我? 能去哪里|能去哪|能去哪儿",),
    "where_i_am": ("我在哪里|我在哪|我在哪儿|这是哪里|这是哪儿",),
    "what_to_do": ("我? 该做什么|该怎么办|怎么办|接下来做什么",),
    "what_is_in": ("{thing} 里|里面 有什么",),
    "what_it_is": ("{thing} 是什么|是谁", "谁是 {thing}"),
    "emote": ("动作|表情 {words}",),
    "whisper": ("对|跟 {listener} 耳语|悄悄说|小声说 {words}",),
    "tell": ("私聊|告诉 {listener} {words}",),
    "reply": ("回复 {words}",),
    "chat": ("闲聊|公聊 {words}",),
    "newbie": ("新手 {words}",),
    "auction": ("拍卖 {words}",),
    "channels": ("频道", "频道 {name} {switch}", "{switch} {name} 频道"),
    "who": ("在线|谁在线|玩家|在线玩家",),
    "smile": _social("微笑|笑笑"),
    "grin": _social("咧嘴笑"),
    "laugh": _social("大笑|笑"),
    "nod": _social("点头|点点头"),
    "wave": _social("挥手|招手|挥挥手"),
    "bow": _social("鞠躬|作揖"),
    "salute": _social("敬礼|抱拳"),
    "shrug": _social("耸肩|耸耸肩"),
    "sigh": _social("叹气|叹息"),
    "frown": _social("皱眉"),
    "wink": _social("眨眼|眨眨眼"),
    "cheer": _social("欢呼|喝彩"),
    "clap": _social("鼓掌|拍手"),
    "thank": (*_social("道谢|谢谢"), "谢谢|感谢|多谢 {someone}"),
    "hug": ("拥抱", "拥抱|抱抱 {someone}"),
    "dance": _social("跳舞"),
    "follow": ("跟随|跟着|跟上 {leader}", "跟|跟着 {leader} 走"),
    "unfollow": ("停止跟随|取消跟随",),
    "lose": ("甩开|甩掉 {follower}",),
    "invite": ("邀请 {guest} 组队|入队?",),
    "join": ("加入 {host} 的队伍?",),
    "leave_party": ("离队|离开队伍|退出队伍",),
    "party": ("查看? 队伍",),
    "gtell": ("队聊 {words}",),
    "listen": ("听|听听|倾听", "听|听听|倾听 {thing}"),
    "smell": ("闻|闻闻", "闻|闻闻|嗅 {thing}"),
    "touch": ("摸|摸摸|触摸|抚摸|拍拍 {thing}",),
    "taste": ("尝|尝尝|舔|咬 {thing}",),
    "push": ("推|推推|推动|按|按下 {thing}",),
    "pull": ("拉|拉动|拽|拖 {thing}",),
    "shift": _either_way("搬动|搬|搬开|移动|挪开|抬起|摇|摇晃", "thing"),
    "turn": ("转动|转|拧|旋转 {thing}",),
    "pry": _either_way("撬|撬开", "thing"),
    "pry_with": _with_tool("撬|撬开", "thing", "other"),
    "knock": ("敲|敲敲 {thing}",),
    "rub": _either_way("擦|擦擦|擦拭|擦干净|洗", "thing"),
    "cut": _tool_or_not("切|切开|割|割断|剪|剪断|砍断|锯", "thing", "other"),
    "tie": ("系|绑|拴 {thing}", f"{_BA} {{thing}} 系在|绑在|拴在|系到|绑到 {{other}} 上?"),
    "light": _tool_or_not("点燃|点亮|点|点上|点着|烧", "thing", "other"),
    "switch": _either_way("启动|关掉|熄灭", "thing"),
    "pour": (*_either_way("倒|倒掉|倒空", "thing"), f"{_BA} {{thing}} 倒进|倒入|倒在|倒到 {{other}} {_IN}?"),
    "fill": _tool_or_not("装满|灌满|加满", "thing", "other"),
    "tuck": (f"{_BA} {{thing}} 藏在|藏到|放在|放到 {{other}} 下面|下|底下|后面",),
    "steal": _either_way("偷|偷走", "thing"),
    "ride": ("骑|骑上 {thing}",),
    "load": ("装填 {thing}",),
    "play": ("演奏|弹|吹|吹响|敲响|摇响 {thing}",),
    "point": ("指向|指着|挥舞 {thing}",),
    "perch": (f"坐在|坐到|坐上|站在|站到|躺在 {{thing}} {_IN}?",),
    "kiss": ("亲吻|亲|吻 {thing}",),
    "dig": ("挖|挖掘", "挖|挖掘|挖开 {thing}"),
    "jump": ("跳|跳跃",),
    "swim": ("游泳|潜水", "跳进|潜入 {thing} 里?"),
    "sing": ("唱歌|吹口哨",),
    "shout": ("大喊|喊|大叫",),
    "pray": ("祈祷|跪下",),
    "think": ("思考|想想|回想",),
    "hello": ("你好|您好|嗨",),
    "farewell": ("再见|告辞",),
    "answer": ("是|不|是的|不是|好|好的",),
    "alias": ("别名", "别名 {word} {meaning}"),
    "unalias": ("删除别名 {word}",),
    "ignore": ("屏蔽", "屏蔽 {player}"),
    "unignore": ("取消屏蔽 {player}",),
    "brief": ("简略|简略模式",),
    "verbose": ("详细|详细模式",),
    "help": ("帮助|命令|指令", "帮助 {verbs}"),
}

rooms:
  landing:
    name: 渡口
    description: 青石台阶一级一级没进江水里，雾浓得看不见对岸。北边是一间茶棚，一条小路往东通到灯塔脚下。
    outdoors: true
    exits: {north: teahouse, east: tower_foot}
    details:
      台阶, 青石: 石面被几代人的脚磨得发亮。
      江水, 雾: 雾里隐约有橹声，一会儿在左，一会儿在右。
  teahouse:
    name: 茶棚
    description: 几根毛竹撑起一片草顶，炉子上的水咕嘟咕嘟地响。往南是渡口。
    safe: true
    exits: {south: landing}
  tower_foot:
    name: 灯塔脚下
    description: 一座三层的石塔立在江岸的岬角上，墙根长满了青苔。往西是渡口。
    outdoors: true
    exits:
      west: landing
      north: {to: storeroom, door: tower_door}
  storeroom:
    name: 塔底库房
    description: 屋里一股桐油味，墙角堆着旧缆绳。一道木梯通上塔顶。
    dark: true
    exits:
      south: {to: tower_foot, door: tower_door}
      up: tower_top
  tower_top:
    name: 塔顶
    description: 四面都是窗，窗外只有白茫茫的雾。木梯往下通到库房。
    exits: {down: storeroom}

doors:
  tower_door: {name: 木门, aliases: [塔门], state: locked, key: brass_key, personal: true}

items:
  lantern:
    name: 灯笼
    description: 竹骨纸面，上面写着一个“渡”字，烛火还亮着。
    in: landing
    light: true
    personal: true
  notice:
    name: 告示
    in: landing
    fixed: true
    text: 雾天行船，以塔灯为准。灯不亮，船不靠。
  pole: {name: 竹篙, description: 一头包着铁，很趁手。, in: landing, damage: 1d6, value: 4, reset: 10m}
  iron_key: {name: 生锈的铁钥匙, description: 它开的那把锁大概早就烂了。, in: teahouse, reset: 10m}
  brass_key: {name: 铜钥匙, description: 系着一截红绳。, personal: true}
  basket: {name: 竹篮, in: teahouse, container: {state: open}, reset: 10m}
  orange: {name: 橘子, in: basket, count: 4, edible: true, heals: 1d4, value: 2, reset: 10m}
  tea: {name: 姜茶, description: 又烫又辣，正好驱寒。, drinkable: true, heals: 1d6, value: 3}
  cape: {name: 蓑衣, in: tower_foot, wearable: true, armor: 1, value: 6, reset: 10m}
  chest: {name: 木箱, in: storeroom, fixed: true, container: {state: closed}}
  oil: {name: 桐油, aliases: [灯油, 油罐], description: 满满一罐，够烧一整夜。, in: chest, personal: true}
  great_lamp:
    name: 大铜灯
    aliases: [塔灯, 灯塔]
    description: 灯盏有脸盆那么大。
    also:
      - {text: 灯油烧干了。, when: [{not: {flag: lamp_filled}}]}
      - {text: 火苗蹿得有一尺高。, when: [{quest: {id: light_the_tower, is: done}}]}
    in: tower_top
    fixed: true

npcs:
  wang:
    name: 老王
    aliases: [守塔人, 老人]
    pronoun: he
    description: 守了三十年灯塔的老人，此刻抱着扭伤的脚坐在台阶上，冻得直哆嗦。
    persona: 守塔人，嘴硬心软，说话很短。他扭伤了脚，上不了塔，心里着急。
    greeting: “后生，来得正好。”
    in: landing
    topics:
      灯塔, 塔灯:
        text: “灯油烧干了，我这脚又上不去。油在塔底的木箱里，你替我添上，再点着它。先给我弄碗姜茶来，手冻僵了，解不下钥匙。”
        do: [{if: {when: [{quest: {id: light_the_tower, is: new}}], then: [{quest: {id: light_the_tower, is: active}}]}}]
      渡船: “船上有十几口人。看不见灯，他们不敢靠岸。”
  lian:
    name: 阿莲
    aliases: [老板娘]
    pronoun: she
    description: 茶棚的老板娘，袖子挽到手肘。
    persona: 爽快，爱打听。她的丈夫是渡船的船夫。
    in: teahouse
    shop: {sells: [tea]}
    topics:
      渡船, 丈夫: “撑船的是我当家的。你要是冲江上喊一声‘回家吃饭’，他准答应。”
  rat:
    name: 大老鼠
    aliases: [耗子]
    pronoun: it
    description: 偷吃灯油吃得滚圆。
    in: storeroom
    hp: 3
    damage: 1
    respawn: 10m

quests:
  light_the_tower:
    name: 点亮灯塔
    description: 替老王给塔顶的大铜灯添油，再点亮它。
    xp: 50
    hints:
      - {text: 茶棚里卖姜茶，买一碗给老王。, when: [{not: {flag: wang_warmed}}]}
      - {text: 带上灯笼，到塔底的木箱里找桐油。, when: [{flag: wang_warmed}, {not: {flag: lamp_filled}}]}
      - {text: 用灯笼点亮大铜灯。, when: [{flag: lamp_filled}]}

interactions:
  fill_the_lamp:
    in: tower_top
    means: 把桐油倒进大铜灯
    commands: [添油, 加油, 给大铜灯添油, 把桐油倒进大铜灯]
    when: [{holding: oil}]
    otherwise: 你手里没有油。
    do:
      - move: {item: oil, to: nowhere}
      - set: lamp_filled
      - tell: 桐油慢慢浸透了灯芯。
  light_the_lamp:
    in: tower_top
    means: 用灯笼里的火点亮大铜灯
    commands: [点亮大铜灯, 点灯]
    when: [{flag: lamp_filled}, {holding: lantern}, {not: {quest: {id: light_the_tower, is: done}}}]
    otherwise: 要点灯，得有油，有火，灯也得是灭着的。
    do:
      - tell: 火光穿过浓雾。江心传来一阵欢呼，橹声朝渡口来了。
      - quest: {id: light_the_tower, is: done}
      - fact: {op: update, id: stranded, text: 你点亮了灯塔，渡船靠岸了。}
      - coins: 20

triggers:
  warm_wang:
    event: {give: {item: tea, to: wang}}
    once: true
    do:
      - tell: 老王一口气喝完，搓搓手，从腰上解下一把铜钥匙递给你。
      - move: {item: tea, to: nowhere}
      - move: {item: brass_key, to: player}
      - set: wang_warmed
  call_the_boatman:
    event: {say: 回家吃饭}
    when: [{in: landing}]
    do:
      - tell: 雾里远远地有人应了一声：“看不见岸哪！”

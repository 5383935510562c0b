import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.agent.markup import without_reasoning
from mud.agent.prose import (
    LONGEST_HELD_QUOTATION,
    LONGEST_SENTENCE,
    ProseFilter,
    SentenceSplitter,
    sentences_of,
    split_sentences,
)
from mud.agent.quotations import find_quotations

HIDDEN = [
    "<think>SECRET. More SECRET.\n</think>",
    "<THINKING>SECRET</thinking >",
    "[THINK]SECRET[/THINK]",
    "<tool_call_result><tool>SECRET</tool><reason>SECRET. Yes.</reason><params/></tool_call_result>",
    '<tool_call>\n{"name": "SECRET"}\n</tool_call>',
    "<function=SECRET><parameter=a>SECRET</parameter></function>",
    '<invoke name="SECRET">SECRET</invoke>',
    "<action>SECRET</action>",
    "<|channel|>analysis<|message|>SECRET<|end|><|start|>assistant<|channel|>final<|message|>",
    '```json\n{"a": "SECRET"}\n```',
    '{"a": {"b": "SECRET } \\" SECRET. "}, "c": ["SECRET"]}',
    "{\n  'a': 'SECRET'\n}",
    "{command: SECRET}",
    '[{"a": "SECRET"}, {"b": "SECRET"}]',
    'mud_action(command="say SECRET. SECRET)")',
    '[finish(text="SECRET")]',
    "<!-- SECRET -->",
]
PLAIN = [
    "The tide turns.",
    '"Go!" she says.',
    "Mr. Vane owes 2.5 crowns.",
    "It's 3 < 4 and 5 > 2 (or so).",
    "The sign reads {name} [sic].",
    "Type /save <name> to keep your place.",
    "Type /help <command> for more.",
    "潮が満ちる。",
]


def streamed(text, cuts, make_filter=ProseFilter, cut_off=False):
    prose = make_filter()
    ends = sorted(cut % (len(text) + 1) for cut in cuts)
    pieces = [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return [sentence for piece in pieces for sentence in prose.feed(piece)] + prose.finish(cut_off)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(HIDDEN + PLAIN), max_size=6), st.lists(st.integers(0, 999), max_size=60))
def test_however_it_is_split_the_prose_is_kept_and_the_markup_is_not(parts, cuts):
    sentences = streamed(" ".join(parts), cuts, SentenceSplitter)
    assert [sentence.strip() for sentence in sentences] == [part for part in parts if part in PLAIN]
    unique = list(dict.fromkeys(parts))
    assert [each.strip() for each in streamed(" ".join(unique), cuts)] == [part for part in unique if part in PLAIN]


@pytest.mark.parametrize("markup", HIDDEN)
def test_markup_is_hidden_a_character_at_a_time_and_wherever_it_is_cut_off(markup):
    for end in range(len(markup) + 1):
        text = f"Calm. {markup[:end]}"
        assert "SECRET" not in "".join(streamed(text, range(len(text))))
    assert streamed(f"Calm. {markup} Rain.", range(200)) == ["Calm. ", "Rain. "]


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("<response>It is <em>cold</em>.</response>", "It is cold."),
        ("Calm.<|im_end|>\n<|im_start|>user\nMore", "Calm."),
        ("Calm. <｜tool▁calls▁begin｜>mud_action", "Calm."),
        ('Calm. [TOOL_CALLS]mud_action[ARGS]{"a": 1}', "Calm."),
        ("Calm. <thi", "Calm."),
        ("A \x1bbell\x07 rings\u202e.\r\n\r\nRain.", "A bell rings.\n\nRain."),
        ("<th\x00ink>plots</think>Calm.", "Calm."),
        ("<!DOCTYPE html><title>Bad gateway</title>Oh no", ""),
        ('"command": "take apple"}', ""),
        ("no full stop", "no full stop"),
    ],
)
def test_what_is_shown(raw, shown):
    assert "".join(sentences_of(raw)).strip() == shown


def test_endless_words_are_broken_up_and_none_is_lost():
    sentences = split_sentences("and on " * 1_000)
    assert max(map(len, sentences)) <= LONGEST_SENTENCE
    assert "".join(sentences) == "and on " * 1_000


@pytest.mark.parametrize("raw", ['<think>a</think> {"b": 1}', 'a</think>{"b": 1}', '{"b": 1}<think>a'])
def test_a_whole_reply_loses_its_reasoning_and_keeps_its_json(raw):
    assert without_reasoning(raw) == '{"b": 1}'


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ('She nods. "It was cold. Nobody came to the', 'She nods. "It was cold."'),
        ('She nods. "It was', "She nods."),
        ("She nods. 'It's cold. Nobody", "She nods. 'It's cold.'"),
        ("Sie sagt: „Es ist kalt. Niemand", "Sie sagt: „Es ist kalt.“"),
        ("她说：“天很冷。没有人", "她说：“天很冷。”"),
        ("Rain falls. She says:\n\nIt", "Rain falls."),
        ("Rain falls. She turns to Mr.", "Rain falls."),
        ("'Tis a 6\" nail. It", "'Tis a 6\" nail."),
    ],
)
def test_a_cut_off_reply_ends_on_a_whole_sentence(raw, shown):
    assert "".join(streamed(raw, range(len(raw)), cut_off=True)).strip() == shown


def test_no_sentence_leaves_a_quotation_open_wherever_the_reply_is_cut():
    speech = " ".join(f"Boat {number} never came home." for number in range(30))
    text = f'He sighs. "{speech}" Rain falls. “Go on,” he says. “Go. Now.”\n\n"One more.\n\n"And another."'
    for end in range(len(text) + 1):
        sentences = streamed(text[:end], (), cut_off=True)
        assert not [found for each in sentences for found in find_quotations(each) if found.missing_mark]
        assert all(each.rstrip().rstrip('"”').endswith(".") for each in sentences)
    assert max(map(len, sentences)) < LONGEST_HELD_QUOTATION + 30
    assert speech in "".join(sentences).replace('" "', " ")


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("Rain falls.\nAda: I run.\nNarrator: You slip.", "Rain falls."),
        ("Rain falls. **ADA:** I run.", "Rain falls."),
        ("Rain falls.\n\nPlayer (smiling): I run.", "Rain falls."),
        ("Narrator: Rain falls.\nNarrator: And hail.", "Rain falls."),
        ("下雨了。\n玩家：我跑。", "下雨了。"),
        ('Marta: "Listen. Ada: go home."', 'Marta: "Listen. Ada: go home."'),
        ("Adam: a name on a stone.", "Adam: a name on a stone."),
        ("The tide slaps the planks. " * 40 + "Dawn.", "The tide slaps the planks."),
        ("The wind rises again. The rain falls on us. " * 9, "The wind rises again. The rain falls on us."),
        (
            '"Nobody came home that night. ' + "The sea took every one. " * 9,
            '"Nobody came home that night. The sea took every one."',
        ),
        ("Calm. It goes " + "on and " * 300, "Calm."),
        ("Drip. Drip. Drip. It stops.", "Drip. Drip. Drip. It stops."),
        ("The tide slaps the planks. The tide slaps the planks. Dawn.", "The tide slaps the planks. Dawn."),
    ],
    ids=range(13),
)
def test_a_reply_ends_at_another_speakers_turn_or_where_it_loops(raw, shown):
    assert "".join(sentences_of(raw, ["Ada"])).strip() == shown
    assert "".join(streamed(raw, range(len(raw)), lambda: ProseFilter(["Ada"]))).strip() == shown

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.agent.markup import without_reasoning
from mud.agent.prose import LONGEST_SENTENCE, ProseFilter, sentences_of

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


def streamed(text, cuts):
    prose = ProseFilter()
    ends = sorted(cut % (len(text) + 1) for cut in cuts)
    pieces = [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return [sentence for piece in pieces for sentence in prose.feed(piece)] + prose.finish()


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(HIDDEN + PLAIN), max_size=6), st.lists(st.integers(0, 999), max_size=60))
def test_however_it_is_split_the_prose_is_kept_and_the_markup_is_not(parts, cuts):
    sentences = streamed(" ".join(parts), cuts)
    assert [sentence.strip() for sentence in sentences] == [part for part in parts if part in PLAIN]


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
    sentences = sentences_of("and on " * 1_000)
    assert max(map(len, sentences)) <= LONGEST_SENTENCE
    assert "".join(sentences) == "and on " * 1_000


@pytest.mark.parametrize("raw", ['<think>a</think> {"b": 1}', 'a</think>{"b": 1}', '{"b": 1}<think>a'])
def test_a_whole_reply_loses_its_reasoning_and_keeps_its_json(raw):
    assert without_reasoning(raw) == '{"b": 1}'

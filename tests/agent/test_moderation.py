import pytest

from mud.agent.api.factory import open_moderator
from mud.agent.settings import ApiSettings, SettingsError
from tests.support.scripted_model import Raw, error


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("You RAT!", False),
        ("ｒａｔ", False),
        ("r\u200bat", False),
        ("bilge,  water", False),
        ("你是笨蛋吗", False),
        ("a pirate's crate", True),
        ("water in the bilge", True),
        ("insults", True),
    ],
)
async def test_the_word_list_matches_whole_words_in_any_case_or_width(tmp_path, text, allowed):
    words = tmp_path / "words.txt"
    words.write_bytes("\ufeffRat \r\n\r\n# insults\r\nbilge water\r\n笨蛋".encode())
    assert await open_moderator(ApiSettings(moderation_words=words), None).allows(text) is allowed


@pytest.mark.parametrize(("content", "said"), [(None, "cannot be read"), ("rat".encode("utf-16"), "not UTF-8")])
def test_an_unreadable_word_list_says_why(tmp_path, content, said):
    words = tmp_path / "words.txt"
    if content:
        words.write_bytes(content)
    with pytest.raises(SettingsError, match=said):
        open_moderator(ApiSettings(moderation_words=words), None)


async def test_the_api_is_asked_only_when_a_model_is_named(model, agent):
    model.moderate = lambda text: "threat" in text
    moderator = open_moderator(ApiSettings(moderation_model="moderator"), agent.api)
    assert [await moderator.allows(text) for text in ("a threat", "a greeting")] == [False, True]
    assert await open_moderator(ApiSettings(), agent.api).allows("a threat")


@pytest.mark.parametrize("outage", [error(500, "oops"), Raw(200, "<html>"), Raw(200, "{}")])
async def test_an_outage_is_logged_once_and_play_goes_on(model, agent, caplog, outage):
    model.moderate = lambda text: outage
    moderator = open_moderator(ApiSettings(moderation_model="moderator"), agent.api)
    assert [await moderator.allows("a greeting") for _ in range(3)] == [True] * 3
    assert len(caplog.records) == 1

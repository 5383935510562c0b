import pytest

from memory import ApiEmbedder
from mud.character_memory import settings
from mud.character_memory.settings import MemorySettings, choose_embedder


@pytest.mark.parametrize(
    ("given", "language", "installed", "chosen"),
    [
        ("auto", "en", True, "intfloat/e5-small-v2"),
        ("auto", "zh-CN", True, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
        ("auto", "en", None, None),
        ("OFF", "en", True, None),
        ("my/model", "zh", True, "my/model"),
    ],
)
def test_the_embedder_follows_the_flag_the_world_and_what_is_installed(monkeypatch, given, language, installed, chosen):
    monkeypatch.setattr(settings, "find_spec", lambda name: installed)
    embedder = choose_embedder(MemorySettings(embedder=given), language)
    assert (embedder and embedder.name) == chosen


def test_an_api_needs_a_url_and_a_model():
    assert isinstance(
        choose_embedder(MemorySettings(embedder="m", embedder_url="http://127.0.0.1/v1"), "en"), ApiEmbedder
    )
    with pytest.raises(ValueError, match="no --embedder-url"):
        MemorySettings(embedder_key="sk-1")
    with pytest.raises(ValueError, match="needs --embedder"):
        MemorySettings(embedder_url="http://127.0.0.1/v1")

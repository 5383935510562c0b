"""A real chat model that is small enough for tests. It is too small to play well."""

from pathlib import Path

import pytest

TINY_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


@pytest.fixture(scope="session")
def tiny_model():
    """Its folder."""
    from huggingface_hub import hf_hub_download

    [folder] = {Path(hf_hub_download(TINY_MODEL, name)).parent for name in FILES}
    return folder


@pytest.fixture(scope="session")
def tiny_gguf(tiny_model, tmp_path_factory):
    from scripts.dev.make_gguf import make_gguf

    file = tmp_path_factory.mktemp("gguf") / "tiny-q8_0.gguf"
    make_gguf(tiny_model, file)
    return file

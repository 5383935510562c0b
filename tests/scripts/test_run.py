"""What scripts/run says before it downloads, and what it goes on to install and serve."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mud.agent.local import machine
from mud.agent.local import settings as local
from mud.agent.local.settings import MODELS_BY_MEMORY, LocalSettings, converted_folder
from mud.cli import downloads
from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.cli.startup import models
from scripts import launch
from tests.support.process import clean_environment

ROOT = Path(__file__).parents[2]
API = ("--llm-provider", "ollama")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def be_on(monkeypatch, system, processor, version):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc" if version else "", version))
    monkeypatch.setattr(platform, "mac_ver", lambda: (version, ("", "", ""), processor))


@pytest.fixture
def start(tmp_path, monkeypatch, capfd):
    """Prepares a start on a new PC with no GPU. Returns the server's flags, and all that was said."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("MUD_", "HF_", "SENTENCE_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("MUD_LOCAL_CACHE", str(tmp_path / "models"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    be_on(monkeypatch, "Linux", "x86_64", "2.36")
    monkeypatch.setattr(local, "total_memory", lambda: 16e9)
    monkeypatch.setattr(launch, "is_installed", lambda: False)
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    script(tmp_path / "scripts/install", 'echo "install $*" >&2')
    return lambda *words: (launch.prepare(words), capfd.readouterr().err)


def sizes(said):
    return [line[:12].strip() for line in said.splitlines() if line[12:14] == "  "]


def test_a_first_start_lists_every_download_before_it_installs(start):
    flags, said = start("--host", "0.0.0.0")
    assert (flags, sizes(said)) == (["--host", "0.0.0.0"], ["350 MB", "3.3 GB", "135 MB"])
    assert "SmolLM3-3B" in said and "e5-small-v2" in said
    assert said.endswith("\ninstall local\n")


def test_the_list_follows_the_settings_the_world_and_the_machine(start, tmp_path, monkeypatch):
    assert sizes(start(*API)[1]) == ["350 MB", "135 MB"]
    assert start(*API, "--embedder", "OFF")[1] == ""
    assert sizes(start("--world", str(ROOT / "examples/qingshi-ferry"))[1]) == ["350 MB", "3.3 GB", "480 MB"]
    assert sizes(start("--local-model", "someone/model")[1]) == ["350 MB", "size unknown", "135 MB"]
    assert sizes(start("--local-model", str(tmp_path), "--embedder", str(tmp_path))[1]) == ["350 MB"]
    assert sizes(start("--no-local", "--voice-piper", "en_GB-cori-high")[1]) == ["120 MB"]
    monkeypatch.setattr(local, "total_memory", lambda: 4e9)
    assert sizes(start()[1]) == ["350 MB", "390 MB", "135 MB"]
    script(tmp_path / "bin/nvidia-smi", "echo 'GPU 0: NVIDIA GeForce RTX 4060'")
    assert sizes(start()[1]) == ["3.0 GB", "730 MB", "135 MB"]
    (tmp_path / "mud.toml").write_text('narrator = "off"\nembedder = "off"')
    assert start()[1] == ""


def test_nothing_is_listed_once_all_is_there(start, tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "is_installed", lambda: True)
    converted_folder(LocalSettings(local_cache=tmp_path / "models")).mkdir(parents=True)
    snapshot = tmp_path / "cache/huggingface/hub/models--intfloat--e5-small-v2/snapshots/abc"
    snapshot.mkdir(parents=True)
    assert sizes(start()[1]) == ["135 MB"]
    (snapshot / "model.safetensors").touch()
    assert start() == ([], "install local\n")


def test_every_model_that_is_chosen_unasked_has_a_size():
    assert downloads.CHAT_SIZES.keys() == MODELS_BY_MEMORY.keys()


def test_no_local_fetches_no_model_even_after_the_libraries_were_installed(start, monkeypatch):
    assert start("--no-local") == ([], "")
    monkeypatch.setattr(launch, "is_installed", lambda: True)
    assert start("--no-local") == (["--narrator=off", "--embedder=off"], "")
    assert start("--no-local", *API) == ([*API, "--embedder=off"], "")


def test_a_failed_install_still_serves(start, tmp_path, monkeypatch):
    script(tmp_path / "scripts/install", "exit 1")
    flags, said = start("--web-port=0")
    assert (flags, said.endswith("the game starts without them.\n")) == (["--web-port=0"], True)
    monkeypatch.setattr(launch, "is_installed", lambda: True)
    assert start()[1].endswith("with those that are there.\n")


def test_a_wrong_setting_is_found_before_anything_large_is_fetched(start, capfd):
    with pytest.raises(Failure, match="--web-port"):
        start("--web-port", "many")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("system", "processor", "version", "found"),
    [
        ("Darwin", "x86_64", "15.1", "macOS on x86_64"),
        ("Linux", "armv7l", "2.36", "Linux on armv7l"),
        ("Linux", "x86_64", "", "Alpine"),
        ("Linux", "aarch64", "2.31", "glibc 2.31"),
        ("FreeBSD", "amd64", "", "FreeBSD on amd64"),
    ],
)
def test_a_platform_that_cannot_run_the_model_is_told_and_served(start, monkeypatch, system, processor, version, found):
    be_on(monkeypatch, system, processor, version)
    flags, said = start()
    assert (flags, said.count("\n"), "can't run the embedded model" in said, found in said) == ([], 1, True, True)

    monkeypatch.setattr(models, "is_installed", lambda: False)
    console = []
    assert models.choose_models(Settings(), console.append).model is None
    assert found in console[0] and "scripts/run" not in console[0]
    with pytest.raises(Failure, match=found):
        models.choose_models(Settings(narrator="local"), console.append)


@pytest.mark.parametrize(
    "where", [("Darwin", "arm64", "26"), ("Linux", "aarch64", "2.35"), ("Linux", "x86_64", "2.28")]
)
def test_the_platforms_that_have_wheels(monkeypatch, where):
    be_on(monkeypatch, *where)
    assert machine.why_unsupported() is None


def test_the_script_speaks_before_its_first_download_and_passes_flags_on(tmp_path):
    (tmp_path / "scripts").mkdir()
    for name in ("run", "launch.py"):
        shutil.copy(ROOT / "scripts" / name, tmp_path / "scripts")
    script(tmp_path / ".venv/bin/python", f'exec "{sys.executable}" "$@"')
    script(tmp_path / "mud", 'printf "[%s]" "$@"')
    script(tmp_path / "scripts/install", "echo install >&2; cp mud .venv/bin")

    def run():
        command = ["scripts/run", "--narrator=off", "--embedder=off", "--data", "my game"]
        return subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True)

    first, second = run(), run()
    assert first.stderr.index("3.8 GB") < first.stderr.index("install\n")
    assert second.stderr == "install\n"
    assert first.stdout == second.stdout == "[serve][--narrator=off][--embedder=off][--data][my game]"

import argparse
from pathlib import Path

import pytest

from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def settings_of(*flags, file=None, **environment):
    if file is not None:
        Path("mud.toml").write_bytes(file if isinstance(file, bytes) else file.encode())
    parser = argparse.ArgumentParser()
    add_settings(parser, *Settings.model_fields)
    return read_settings(parser.parse_args(flags), environment)


def test_the_defaults_are_private_and_on_the_usual_ports():
    settings = settings_of()
    assert (settings.host, settings.telnet_port, settings.ssh_port) == ("127.0.0.1", 4000, 4022)
    assert (settings.world / "world.yaml").exists()


def test_flags_beat_variables_which_beat_the_file():
    file = "telnet_port = 1\nssh_port = 1\nweb_port = 1\nno_throttle = true"
    settings = settings_of("--telnet-port", "0", file=file, MUD_TELNET_PORT="2", MUD_SSH_PORT="2", MUD_WEB_PORT="")
    assert (settings.telnet_port, settings.ssh_port, settings.web_port, settings.no_throttle) == (0, 2, 1, True)


def test_a_file_reads_the_same_as_people_save_it():
    settings = settings_of(
        file='\ufeff# mine\r\n\r\nTelnet-Port = "5000"\r\nnarrator = "Off"\r\nllm_api_keys = ["a", "b"]'
    )
    assert (settings.telnet_port, settings.narrator, settings.llm_api_keys.get_secret_value()) == (5000, "off", "a,b")


def test_paths_in_a_file_start_from_its_folder():
    Path("game").mkdir()
    Path("game/live.toml").write_text('data = "kept"')
    assert settings_of("--config", "game/live.toml").data == Path("game/kept")
    assert settings_of(MUD_CONFIG="game/live.toml").data == Path("game/kept")


@pytest.mark.parametrize(
    ("flags", "given", "message"),
    [
        (["--ssh-port", "70000"], {}, "--ssh-port: Input should be less than or equal to 65535"),
        (["--config", "missing.toml"], {}, "Can't read missing.toml"),
        ([], {"MUD_NARRATOR": "loud"}, "MUD_NARRATOR: Input should be 'auto', 'api', 'local' or 'off'"),
        ([], {"file": "telnet_prot = 1"}, "no setting called telnet_prot. Did you mean telnet_port"),
        ([], {"file": "[server]\nhost = 'x'"}, "under no .heading."),
        ([], {"file": "\nhost = 0.0.0.0"}, "not valid TOML.*line 2"),
        ([], {"file": "host = 'é'".encode("latin-1")}, "not UTF-8"),
        ([], {"file": "data = 5"}, "data in mud.toml: "),
    ],
)
def test_a_mistake_names_where_it_was_made(flags, given, message):
    with pytest.raises(Failure, match=message):
        settings_of(*flags, **given)


def test_keys_have_no_flag():
    with pytest.raises(SystemExit):
        settings_of("--llm-api-keys", "secret")

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pexpect
import pytest

from tests.support.process import clean_environment, run_mud

INTERACTIVE = {
    "bash": (["--norc", "--noprofile"], "source mud.bash"),
    "zsh": (["-f"], "mv mud.zsh _mud; fpath+=($PWD); autoload compinit; compinit -u -D"),
}
COMPLETED = {
    "mud ser": "mud serve",
    "mud --vers": "mud --version",
    "mud admin unb": "mud admin unban",
    "mud serve --telnet-p": "mud serve --telnet-port",
    "mud serve --narrator lo": "mud serve --narrator local",
    "mud serve --config frie": "mud serve --config friends.toml",
    "mud completion fi": "mud completion fish",
}


def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    done = run_mud("--version", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, f"Hearthwick {project['version']}\n")


def write_script(shell, folder):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (folder / "friends.toml").touch()
    done = run_mud("completion", shell, cwd=folder)
    assert done.returncode == 0, done.stderr
    (folder / f"mud.{shell}").write_text(done.stdout)


@pytest.mark.parametrize("shell", INTERACTIVE)
def test_tab_completes_commands_flags_choices_and_files(shell, tmp_path):
    write_script(shell, tmp_path)
    flags, loading = INTERACTIVE[shell]
    environment = clean_environment(HOME=str(tmp_path), TERM="dumb")
    with pexpect.spawn(shell, flags, cwd=tmp_path, env=environment, encoding="utf-8") as terminal:
        terminal.sendline(f"""{loading}; mud() {{ echo "ran""[mud $*]"; }}; mud""")
        terminal.expect_exact("ran[mud ]")
        for typed, completed in COMPLETED.items():
            terminal.sendline(f"{typed}\t")
            terminal.expect(re.compile(r"ran\[(.*?)\]"))
            assert terminal.match[1] == completed


def test_fish_offers_the_same(tmp_path):
    write_script("fish", tmp_path)
    for typed, completed in COMPLETED.items():
        command = ["fish", "--no-config", "-c", f"function mud; end; source mud.fish; complete -C '{typed}'"]
        environment = clean_environment(HOME=str(tmp_path))
        offered = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
        assert [line.split("\t")[0] for line in offered.stdout.splitlines()] == completed.split()[-1:]

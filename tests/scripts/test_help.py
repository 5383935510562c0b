"""The scripts that no other test runs still import, and answer --help without doing their work."""

import runpy
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "scripts"
SCRIPTS = [
    path
    for path in sorted([*FOLDER.glob("bench/*.py"), *FOLDER.glob("dev/*.py"), FOLDER / "bench_memory.py"])
    if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_explains_itself(path, monkeypatch, capsys):
    # Checked first, because a script that ignored --help could overwrite files.
    assert "argparse.ArgumentParser(" in path.read_text(encoding="utf-8")
    monkeypatch.setattr(sys, "argv", [path.name, "--help"])
    with pytest.raises(SystemExit) as stopped:
        runpy.run_path(str(path), run_name="__main__")
    assert stopped.value.code == 0
    assert capsys.readouterr().out.startswith("usage:")

"""scripts/install, with the real pip, on a miniature project and tiny wheels that stand in for PyTorch's."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a CUDA build of torch on PyPI.")

ROOT = Path(__file__).parents[2]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import glob, os, shutil

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    return os.path.basename(shutil.copy(glob.glob("*.whl")[0], wheel_directory))

build_wheel = build_editable
"""


def make_wheel(folder, name, version, *metadata):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        about = f"{name}-{version}.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *metadata]
        wheel.writestr(f"{about}/METADATA", "\n".join(lines) + "\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")


def make_index(folder, *wheels):
    for name, *details in wheels:
        make_wheel(folder / name.replace("_", "-"), name, *details)
    for project in folder.glob("*"):
        links = (f'<a href="{wheel.as_uri()}">{wheel.name}</a>' for wheel in project.glob("*.whl"))
        (project / "index.html").write_text("<!DOCTYPE html>" + "".join(links))


class Checkout:
    def __init__(self, folder, venv):
        self.folder = folder
        for name in ("scripts/install", "mud/agent/local/machine.py", "mud/__init__.py"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
        shutil.copytree(venv, folder / ".venv", symlinks=True)
        (folder / "pyproject.toml").write_text(PROJECT)
        (folder / "backend.py").write_text(BACKEND)
        make_wheel(folder, "game", "1", "Provides-Extra: local", 'Requires-Dist: embedder; extra == "local"')
        make_index(
            folder / "pypi",
            ("torch", "9.0", "Requires-Dist: nvidia-cublas"),
            ("nvidia_cublas", "1"),
            ("embedder", "1", "Requires-Dist: torch>=2.2"),
            ("embedder", "2", "Requires-Dist: torch>=9"),
        )
        (folder / "bin").mkdir()
        self.has_program("nvidia-smi", "echo 'No devices were found'; exit 6")

    def has_program(self, name, script):
        (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def install(self, *extras, **variables):
        pypi = (self.folder / "pypi").as_uri()
        environment = {
            "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_CACHE_DIR": "1",
            "PIP_INDEX_URL": pypi,
            "PIP_EXTRA_INDEX_URL": pypi,  # Pip keeps asking this one, whatever --index-url says.
            "TORCH_INDEX": (self.folder / "pytorch").as_uri(),
        }
        command = [self.folder / "scripts/install", *extras]
        done = subprocess.run(command, env=environment | variables, capture_output=True, text=True, timeout=300)
        return done.returncode, done.stdout + done.stderr

    def packages(self):
        found = {path.name.removesuffix(".dist-info") for path in self.folder.glob(".venv/lib/*/*/*.dist-info")}
        return {name for name in found if not name.startswith(("pip-", "setuptools-", "game-"))}


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True, env={"PATH": os.environ["PATH"]})
    return folder


@pytest.fixture
def checkout(tmp_path, venv):
    return Checkout(tmp_path, venv)


def test_without_a_gpu_only_the_cpu_build_is_ever_installed(checkout):
    status, said = checkout.install("local")
    assert (status, "could not be had" in said, checkout.packages()) == (1, True, set()), said

    make_index(checkout.folder / "pytorch", ("torch", "2.13.0+cpu"))
    status, said = checkout.install("local")
    assert (status, checkout.packages()) == (0, {"torch-2.13.0+cpu", "embedder-1"}), said
    assert checkout.install("local")[1].count("Installing") == 0


def test_a_gpu_gets_its_libraries(checkout):
    checkout.has_program("nvidia-smi", "echo 'GPU 0: NVIDIA GeForce RTX 4060'")
    status, said = checkout.install("local")
    assert (status, checkout.packages()) == (0, {"torch-9.0", "nvidia_cublas-1", "embedder-2"}), said


def test_a_platform_without_wheels_is_told_so_and_keeps_the_game(checkout):
    (checkout.folder / "bin/sitecustomize.py").write_text("import platform\nplatform.machine = lambda: 'riscv64'")
    status, said = checkout.install("local", PYTHONPATH=str(checkout.folder / "bin"))
    assert (status, checkout.packages()) == (1, set())
    assert "can't run the embedded model" in said and "Linux on riscv64" in said
    assert (checkout.folder / ".venv/installed-base").exists()

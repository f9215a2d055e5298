"""`make setup`, on a tiny project that installs without a package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    files = {
        "tiny.py": "import sys\\ndef main(): print(sys.argv[1:])",
        "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n",
        "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n",
        "tiny-1.dist-info/entry_points.txt": "[console_scripts]\\nbuddy = tiny:main\\n",
        "tiny-1.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return "tiny-1-py3-none-any.whl"
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my buddy"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "scripts/web.py").write_text("")
    shutil.copy(ROOT / "Makefile", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "requirements.lock").touch()
    return folder


def make(folder, *arguments, python=sys.executable):
    return subprocess.run(
        ["make", "--no-print-directory", *arguments, f"PYTHON={python}"],
        cwd=folder,
        env=os.environ | {"PIP_NO_INDEX": "1", "MAKEFLAGS": ""},
        capture_output=True,
        text=True,
    )


def test_set_up_is_done_once_and_again_only_after_a_change_or_a_failure(project):
    started = "['up', '--sample', '--port', '9000']\n"
    assert make(project, "run", "ARGS=--port 9000").stdout.endswith(started)
    assert make(project, "run", "ARGS=--port 9000").stdout == started

    (project / "requirements.lock").write_text("not a requirement\n")
    failed = make(project, "setup")
    assert "Updating" in failed.stdout
    assert failed.returncode != 0

    (project / "requirements.lock").write_text("")
    again = make(project, "run", "ARGS=--port 9000").stdout
    assert again.startswith("Installing")
    assert again.endswith(started)


def test_a_python_that_will_not_do_is_named(project):
    refused = make(project, "setup", python="false")
    assert "PYTHON=false is not a working Python 3.11 or newer" in refused.stderr
    assert not (project / ".venv").exists()

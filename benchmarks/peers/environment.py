"""Runs a peer in an environment of its own, which Buddy's dependencies never meet."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from buddy_shared.embedders.identity import MODEL_FILES
from buddy_shared.embedding_settings import DEFAULT_MODEL
from buddy_shared.settings import load_settings
from buddy_shared.text.keywords import FUNCTION_WORDS

HERE = Path(__file__).parent


class Peers:
    def __init__(self, python):
        self._python = python

    def llamaindex(self, pdf):
        return self._run("llamaindex_peer", pdf=str(pdf))

    def mem0(self, turns, questions):
        words = sorted(FUNCTION_WORDS)
        return self._run("mem0_peer", turns=turns, questions=questions, stop_words=words)

    def _run(self, script, **job):
        done = subprocess.run(
            [self._python, HERE / f"{script}.py"],
            input=json.dumps({"model": DEFAULT_MODEL, "file": MODEL_FILES[0], **job}),
            env=os.environ | {"FASTEMBED_CACHE_PATH": str(load_settings().cache / "models")},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)


@contextmanager
def peers(python=None):
    """Without a Python that has them, the peers are installed in a folder that is then removed."""
    with TemporaryDirectory() as folder:
        if not python:
            python = Path(folder, "bin", "python")
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            wanted = ["--quiet", "--requirement", HERE / "requirements.txt"]
            subprocess.run([python, "-m", "pip", "install", *wanted], check=True)
        yield Peers(python)

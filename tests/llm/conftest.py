"""A real Ollama of our own, on loopback, with a small model imported from its makers' weights."""

import os
import shutil
import subprocess
from contextlib import suppress

import httpx
import pytest
from huggingface_hub import snapshot_download

from buddy_shared.settings import Settings
from tests.support.buddy import free_port
from tests.support.waiting import until

REPOSITORY = os.environ.get("TEST_LLM", "HuggingFaceTB/SmolLM2-360M-Instruct")


def find_ollama(cache):
    own = cache / "conda" / "bin" / "ollama"
    if not (shutil.which("ollama") or own.exists()):
        if not shutil.which("micromamba"):
            pytest.fail("Install Ollama, or micromamba, with which this test installs it.")
        packages = ["-c", "conda-forge", "ollama=*=cpu*"]
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", cache / "conda", *packages], check=True
        )
    return shutil.which("ollama") or own


@pytest.fixture(scope="session")
def ollama(tmp_path_factory):
    """Give the server's address and the model's name."""
    cache, folder = Settings().cache / "test-llm", tmp_path_factory.mktemp("ollama")
    program, host = find_ollama(cache), f"127.0.0.1:{free_port()}"
    name = REPOSITORY.rpartition("/")[2].lower()
    settings = {"OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "OLLAMA_MODELS": str(cache / "models")}
    options = {"env": os.environ | settings | {"HOME": str(folder)}, "cwd": folder}

    def models():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{host}/api/tags", trust_env=False).text
        return ""

    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen([program, "serve"], stdout=log, stderr=log, **options) as server,
    ):
        try:
            if name not in until(models):
                weights = cache / name
                wanted = ["*.json", "*.txt", "model.safetensors"]
                snapshot_download(REPOSITORY, local_dir=weights, allow_patterns=wanted)
                # With a thread on every core, any other work slows it many times over.
                threads = f"PARAMETER num_thread {max(1, (os.cpu_count() or 1) // 2)}"
                (folder / "Modelfile").write_text(f"FROM {weights}\n{threads}\n")
                create = [program, "create", name, "-q", "q8_0", "-f", "Modelfile"]
                subprocess.run(create, check=True, stderr=log, **options)
                shutil.rmtree(weights)
            yield f"http://{host}", name
        finally:
            server.terminate()

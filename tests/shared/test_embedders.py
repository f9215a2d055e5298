"""The embedding model as a setting: an endpoint, a folder, or a name."""

import os
import shutil

import numpy as np
import pytest

from buddy_shared.embedders.identity import identity
from buddy_shared.embedding import Embedder
from buddy_shared.errors import UnavailableError
from buddy_shared.settings import Settings
from tests.support.embedding_server import EmbeddingServer


def chosen(**fields):
    fields = {f"embedding_{name}": value for name, value in fields.items()}
    return Settings(_env_file=None, retry_seconds=0.001, **fields)


async def loaded(**fields):
    embedder = Embedder(chosen(**fields))
    await embedder.ready(within=120)
    return embedder


@pytest.fixture
def server():
    with EmbeddingServer() as running:
        yield running


@pytest.mark.parametrize("path", ["", "/v1/", "/v1/embeddings"])
async def test_an_endpoint_gives_unit_vectors_in_the_order_of_the_texts(server, path):
    url = server.url.removesuffix("/v1") + path
    embedder = await loaded(url=url, model="m", api_key="k", query_prefix="query:")
    vectors = embedder.embed_query("bees", ["wasps wasps", "bees"])
    assert server.requests[-1]["input"] == ["query: bees", "wasps wasps", "bees"]
    assert server.headers["authorization"] == "Bearer k"
    assert vectors @ vectors[0] == pytest.approx([1, 0, 0.5**0.5])


async def test_a_busy_endpoint_is_asked_again_but_not_while_a_reader_waits(server):
    embedder = await loaded(url=server.url, model="m")
    server.faults = [(429, {}), (503, {})]
    assert embedder.embed(["bees"]).shape == (1, server.width)
    server.faults = [(503, {})]
    with pytest.raises(UnavailableError, match=r"keyword only.*503"):
        embedder.embed_query("bees")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((401, {"error": "sesame is wrong"}), "BUDDY_EMBEDDING_API_KEY"),
        ((404, {"error": "no such model"}), "no such model"),
        ((200, "<html>"), "one vector for each text"),
        ((200, {"data": [{"embedding": [1.0]}]}), "one vector for each text"),
        ((200, {"data": [{"embedding": [0.0]}] * 6}), "empty or not numbers"),
    ],
)
async def test_an_endpoints_fault_is_named_without_the_key(server, fault, cause):
    server.faults = [fault]
    problem = (await loaded(url=server.url, model="m", api_key="sesame")).problem
    assert cause in problem
    assert "sesame" not in problem


async def test_a_text_over_the_servers_context_is_cut_until_it_fits(server):
    embedder = await loaded(url=server.url, model="m")
    server.faults = [(400, {"error": {"message": "the input length exceeds the context length"}})]
    assert len(embedder.embed(["潮" * 900, "bees"])) == 2
    assert [len(request["input"][0]) for request in server.requests[-2:]] == [900, 480]


async def test_an_endpoint_that_comes_back_is_used_again(server, monkeypatch):
    monkeypatch.setattr("buddy_shared.embedding.ENDPOINT_RETRY_SECONDS", 0)
    server.faults = [(404, {})]
    embedder = await loaded(url=server.url, model="m")
    assert embedder.problem
    assert await embedder.ready(within=120)


async def test_unrelated_texts_score_low_even_if_the_model_finds_all_texts_alike():
    with EmbeddingServer(offset=0.3) as server:
        embedder = await loaded(url=server.url, model="m")
        bees, rent = embedder.embed(["Bees make honey from nectar", "Rent is due on Monday"])
    assert bees @ rent > 0.8
    assert embedder.likeness(bees @ rent) < 0.5
    assert embedder.likeness(bees @ bees) == pytest.approx(1, abs=1e-4)


def test_a_models_identity_follows_what_changes_its_vectors_and_holds_no_secret(tmp_path):
    names = {identity(chosen(model="m")), identity(chosen(model="m", passage_prefix="passage:"))}
    names.add(identity(chosen(model="m", url="http://me:sesame@models.invalid/v1?key=sesame")))
    for weights in (b"first", b"other"):
        (tmp_path / "model.onnx").write_bytes(weights)
        names.add(identity(chosen(model=str(tmp_path))))
    assert len(names) == 5
    assert "sesame" not in str(names)


async def test_a_folder_without_a_model_says_what_it_needs(tmp_path):
    assert "model.onnx" in (await loaded(model=str(tmp_path))).problem


async def test_a_folder_gives_the_vectors_of_the_model_that_it_holds(tmp_path):
    default = await loaded()
    if default.problem and not os.environ.get("CI"):
        pytest.skip("The embedding model could not be downloaded.")
    snapshot = next(chosen().cache.glob("models/models--Xenova--all-MiniLM-L6-v2/snapshots/*"))
    copied = await loaded(model=str(shutil.copytree(snapshot, tmp_path / "model")))
    assert np.allclose(copied.embed(["Bees make honey."]), default.embed(["Bees make honey."]))
    assert default.likeness(0.5) == 0.5
    assert default.can_read("What is a naïve ∂f/∂x?")
    assert not default.can_read("怎样安装软件包？")

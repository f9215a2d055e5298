"""Has mem0 take in turns and rank them for questions, with no LLM, and times both."""

import json
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from briefing import DIMENSIONS, read_job
from fastembed import SparseTextEmbedding


def hybrid_memory(job, folder):
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": folder, "OPENAI_API_KEY": "unused"}
    from mem0 import Memory

    store = {"path": f"{folder}/store", "embedding_model_dims": DIMENSIONS}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "fastembed", "config": {"model": job["model"]}},
            "vector_store": {"provider": "qdrant", "config": store},
        }
    )
    # That model is only a list of stop words. Without it, mem0 would drop its keyword half.
    Path(folder, "english.txt").write_text("\n".join(job["stop_words"]))
    keywords = SparseTextEmbedding("Qdrant/bm25", specific_model_path=folder)
    memory.vector_store._bm25_encoder = keywords
    return memory


def run(job, memory):
    memory.add("A first use is not timed.", user_id="warm", infer=False)
    began = perf_counter()
    for turn in job["turns"]:
        memory.add(turn["text"], user_id="me", infer=False, metadata={"turn": turn["id"]})
    adding, searches, rankings = perf_counter() - began, [], []
    for question in job["questions"]:
        began = perf_counter()
        found = memory.search(question, top_k=10, filters={"user_id": "me"}, threshold=0)
        searches.append(perf_counter() - began)
        rankings.append([each["metadata"]["turn"] for each in found["results"]])
    return {"adding": adding, "searches": searches, "rankings": rankings}


if __name__ == "__main__":
    # It says at length that it has no spaCy, which its plain install leaves out.
    logging.disable(logging.WARNING)
    job = read_job()
    with TemporaryDirectory() as scratch:
        done = run(job, hybrid_memory(job, scratch))
    json.dump({"version": version("mem0ai"), **done}, sys.stdout)

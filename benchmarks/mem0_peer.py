"""Ranks turns with mem0, with no LLM and Buddy's embedding model. It runs in mem0's environment.

Standard input has a list of {"turns", "questions"}, and standard output gets a list of rankings.
"""

import json
import os
import sys
from tempfile import TemporaryDirectory

MODEL = "Xenova/all-MiniLM-L6-v2"


def main(folder):
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": folder, "OPENAI_API_KEY": "unused"}
    from fastembed import SparseTextEmbedding, TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType
    from mem0 import Memory

    TextEmbedding.add_custom_model(
        MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384, "onnx/model_quantized.onnx"
    )
    rankings = []
    for number, job in enumerate(json.load(sys.stdin)):
        store = {"path": f"{folder}/{number}", "embedding_model_dims": 384}
        memory = Memory.from_config(
            {
                "embedder": {"provider": "fastembed", "config": {"model": MODEL}},
                "vector_store": {"provider": "qdrant", "config": store},
            }
        )
        # That model is only a list of stop words. Without it, mem0 would drop its keyword half.
        with open(f"{folder}/english.txt", "w") as words:  # noqa: PTH123
            words.write("\n".join(job["stop_words"]))
        keywords = SparseTextEmbedding("Qdrant/bm25", specific_model_path=folder)
        memory.vector_store._bm25_encoder = keywords
        for turn in job["turns"]:
            memory.add(turn["text"], user_id="me", infer=False, metadata={"turn": turn["id"]})
        for question in job["questions"]:
            found = memory.search(question, top_k=10, filters={"user_id": "me"}, threshold=0)
            rankings.append([each["metadata"]["turn"] for each in found["results"]])
    json.dump(rankings, sys.stdout)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)

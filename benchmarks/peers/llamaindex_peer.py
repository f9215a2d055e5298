"""Times LlamaIndex from a PDF to its first search: its default reader, and 256-token chunks."""

import json
import logging
import os
import sys
from importlib.metadata import version
from time import perf_counter

from briefing import read_job
from llama_index.core import Document, SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.node_parser import SentenceSplitter
from llama_index.embeddings.fastembed import FastEmbedEmbedding

# Its own overlap of 200 is meant for chunks of 1,024, and here would multiply the work.
CHUNKS = {"chunk_size": 256, "chunk_overlap": 20}


def search(pages, model):
    splitter = SentenceSplitter(**CHUNKS)
    index = VectorStoreIndex.from_documents(pages, transformations=[splitter], embed_model=model)
    assert index.as_retriever().retrieve("the main idea")


def seconds_until_searchable(pdf, model):
    search([Document(text="A first use loads its tokenizers. That is not timed.")], model)
    began = perf_counter()
    # By default it would embed the file's path with every chunk.
    search(SimpleDirectoryReader(input_files=[pdf], file_metadata=lambda _: {}).load_data(), model)
    return perf_counter() - began


if __name__ == "__main__":
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    job = read_job()
    model = FastEmbedEmbedding(job["model"], cache_dir=os.environ["FASTEMBED_CACHE_PATH"])
    seconds = seconds_until_searchable(job["pdf"], model)
    json.dump({"version": version("llama-index-core"), "seconds": seconds}, sys.stdout)

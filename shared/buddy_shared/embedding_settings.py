"""The settings that choose the embedding model."""

import os
import sys
from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings

NO_MODEL = "none"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# Each takes memory, and with more than this, storing the vectors sets the pace.
MOST_THREADS = 8


class EmbeddingSettings(BaseSettings):
    """`embedding_model` is a model's name, a folder, "none", or a name that `embedding_url` knows.

    Some models were trained with a prefix, such as "query: ", before each text.
    """

    embedding_model: str = Field(default=DEFAULT_MODEL, min_length=1)
    embedding_url: Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")] | None = None
    embedding_api_key: str | None = Field(default=None, repr=False)
    embedding_query_prefix: str = ""
    embedding_passage_prefix: str = ""
    embedding_threads: int | None = Field(default=None, ge=1)

    @property
    def threads_to_embed(self) -> int:
        """For each extract worker. A server shares out its own cores."""
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        return self.embedding_threads or (1 if self.embedding_url else min(cores, MOST_THREADS))

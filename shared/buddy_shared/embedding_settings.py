"""The settings that choose the embedding model."""

from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings

NO_MODEL = "none"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


class EmbeddingSettings(BaseSettings):
    """`embedding_model` is a model's name, a folder, "none", or a name that `embedding_url` knows.

    Some models were trained with a prefix, such as "query: ", before each text.
    """

    embedding_model: str = Field(default=DEFAULT_MODEL, min_length=1)
    embedding_url: Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")] | None = None
    embedding_api_key: str | None = Field(default=None, repr=False)
    embedding_query_prefix: str = ""
    embedding_passage_prefix: str = ""
    embedding_threads: int = Field(default=1, ge=1)

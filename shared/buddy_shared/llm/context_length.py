"""Learns the context length in force, which is often far less than a model was trained for."""

from collections.abc import Iterator

import httpx
from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

# Ollama's default on a CPU, and the least that any server in use gives.
ASSUMED = 4096
ASK_SECONDS = 5
LOAD_SECONDS = 120


class _Listed(BaseModel):
    """A model as vLLM, llama.cpp, LM Studio, Ollama or a hosted API lists it."""

    name: str = Field(validation_alias=AliasChoices("id", "name"))
    context: int | None = Field(
        default=None,
        validation_alias=AliasChoices(
            "loaded_context_length",
            "max_model_len",
            AliasPath("meta", "n_ctx"),
            "context_length",
            "context_window",
        ),
    )


class _Listing(BaseModel):
    models: list[_Listed] = Field(validation_alias=AliasChoices("data", "models"))

    def contexts(self, model: str, *, any_name: bool = False) -> Iterator[int]:
        for each in self.models:
            if each.context and (
                any_name or model in (each.name, each.name.removesuffix(":latest"))
            ):
                yield each.context


async def listed_models(http: httpx.AsyncClient) -> list[str]:
    listing = await _listing(http, "models")
    return [each.name for each in listing.models] if listing else []


async def context_in_force(http: httpx.AsyncClient, model: str) -> int | None:
    """Ask in each server's way in turn. Only the first is part of the common API."""
    listing = await _listing(http, "models")
    # llama.cpp serves its one model under whatever name it is asked for.
    if listing and (found := [*listing.contexts(model, any_name=len(listing.models) == 1)]):
        return found[0]
    root = str(http.base_url).removesuffix("/").removesuffix("/v1")
    if running := await _listing(http, f"{root}/api/ps"):
        if not any(running.contexts(model)):
            # Ollama tells only of a loaded model, and a request with no prompt loads one.
            await http.post(f"{root}/api/generate", json={"model": model}, timeout=LOAD_SECONDS)
            running = await _listing(http, f"{root}/api/ps")
    else:
        running = await _listing(http, f"{root}/api/v0/models")
    return next(running.contexts(model), None) if running else None


async def _listing(http: httpx.AsyncClient, url: str) -> _Listing | None:
    response = await http.get(url, timeout=ASK_SECONDS)
    try:
        return _Listing.model_validate_json(response.content) if response.is_success else None
    except ValidationError:
        return None

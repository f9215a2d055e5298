"""What can go wrong with a model server, each with its remedy."""

import httpx

from buddy_shared.errors import BuddyError

MAX_DETAIL_CHARS = 200


class ModelError(BuddyError):
    """The model gave nothing usable. Whoever called it carries on without."""

    code = "model"
    status = 502


class NonsenseError(ModelError):
    """The server works, but this reply was not what was asked for."""


def detail_of(body: object) -> str:
    """Servers give `error` as an object or a bare string, or use another key altogether."""
    while isinstance(body, dict):
        keys = [key for key in ("error", "message", "detail") if body.get(key)]
        body = body[keys[0]] if keys else ""
    return " ".join(str(body).split())[:MAX_DETAIL_CHARS].rstrip(".")


def detail(response: httpx.Response) -> str:
    try:
        return detail_of(response.json())
    except ValueError:
        return detail_of(response.text)


def refusal(response: httpx.Response, model: str) -> ModelError:
    status = response.status_code
    if status in (401, 403):
        # Its own words may quote the key.
        return ModelError(f"The model server refused access ({status}). Set BUDDY_LLM_API_KEY.")
    remedy = {
        404: f" Check that it has a model {model!r}, and that --llm ends where its API begins.",
        429: " It is over its rate limit.",
    }.get(status, "")
    return ModelError(f"The model server answered {status}: {detail(response)}.{remedy}")


def unreachable(url: httpx.URL, error: Exception) -> ModelError:
    place = url.netloc.decode()
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return ModelError(f"No model server answers at {place}. Start it, or correct --llm.")
    if isinstance(error, httpx.ReadTimeout):
        return ModelError(f"The model server at {place} is busy, or has hung.")
    return ModelError(f"The connection to the model server at {place} broke off.")

"""The broker's faults, as errors that the user can read."""

from collections.abc import Iterator
from contextlib import contextmanager

from nats.errors import Error as NatsError
from nats.js.errors import APIError

from buddy_shared.errors import UnavailableError


@contextmanager
def broker_faults() -> Iterator[None]:
    try:
        yield
    except (NatsError, TimeoutError) as error:
        refusal = isinstance(error, APIError) and error.description
        fault = f"refused: {refusal}" if refusal else "did not answer"
        raise UnavailableError(
            f"The broker {fault}. Try again in a moment, or run `buddy doctor`."
        ) from error

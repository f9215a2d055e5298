"""The broker's faults, as errors that the user can read."""

from collections.abc import Iterator
from contextlib import contextmanager

from nats.errors import Error as NatsError
from nats.errors import MaxPayloadError
from nats.js.errors import APIError

from buddy_shared.disk import REMEDY
from buddy_shared.errors import DiskFull, UnavailableError

# The first is the system's word, and the others are for the limits in the broker's own settings.
_NO_ROOM = ("no space left", "insufficient resources", "insufficient storage", "resource limits")


@contextmanager
def broker_faults() -> Iterator[None]:
    try:
        yield
    except MaxPayloadError:
        raise  # Waiting would not help.
    except (NatsError, TimeoutError) as error:
        refusal = (isinstance(error, APIError) and error.description) or ""
        if any(words in refusal for words in _NO_ROOM):
            raise DiskFull(f"The broker's disk is full, so this was not saved. {REMEDY}") from error
        fault = f"refused: {refusal}" if refusal else "did not answer"
        raise UnavailableError(
            f"The broker {fault}. Try again in a moment, or run `buddy doctor`."
        ) from error

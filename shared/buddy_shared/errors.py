"""Errors whose message is written for the user: it names the cause and the remedy."""

from typing import ClassVar


class BuddyError(Exception):
    """`code` names the error on the bus, and `status` over HTTP."""

    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500


class InvalidError(BuddyError):
    """The input is at fault, so trying again cannot help."""

    code = "invalid"
    status = 422


class UnsupportedError(InvalidError):
    code = "unsupported"
    status = 415


class TooLargeError(InvalidError):
    code = "too_large"
    status = 413


class NotFoundError(BuddyError):
    code = "not_found"
    status = 404


class ConflictError(BuddyError):
    """The request is sound, but not in the present state of things."""

    code = "conflict"
    status = 409


class UnauthorizedError(BuddyError):
    """There is no token, or it is not one of Buddy's."""

    code = "unauthorized"
    status = 401


class ForbiddenError(BuddyError):
    """The token is good, but does not reach this far."""

    code = "forbidden"
    status = 403


class TooFastError(BuddyError):
    code = "too_fast"
    status = 429

    def __init__(self, cause: str, seconds: int = 1) -> None:
        super().__init__(f"{cause} Try again in {seconds} s.")
        self.seconds = seconds


class DiskFull(BuddyError):  # noqa: N818
    """The work was refused and nothing was harmed. It can be sent again once there is room."""

    code = "disk_full"
    status = 507


class UnavailableError(BuddyError):
    """A service or the broker did not answer."""

    code = "unavailable"
    status = 503


class SetupError(BuddyError):
    """A setting, a store or the machine keeps Buddy from starting. Restarting cannot help."""

    code = "setup"


def no_document(space: str, document_id: str) -> NotFoundError:
    return NotFoundError(
        f"The space {space!r} has no document {document_id!r}. `buddy list` shows those it has."
    )


def no_model() -> ConflictError:
    return ConflictError(
        "That needs a language model. Start Buddy with `buddy up --llm URL --model NAME`."
    )


def error_named(code: str) -> type[BuddyError]:
    """Find the class for a code that came over the bus."""
    kinds = [BuddyError]
    for kind in kinds:
        if kind.code == code:
            return kind
        kinds.extend(kind.__subclasses__())
    return BuddyError


def no_pages(title: str) -> ConflictError:
    return ConflictError(f"{title!r} is a life log, and has no pages. Search it, or ask about it.")

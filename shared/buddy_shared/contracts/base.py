"""The bases of every message."""

from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints
from pydantic.alias_generators import to_camel

DEFAULT_SPACE = "me"


def _not_reserved(name: str) -> str:
    # NLWeb clients send `site=all` to mean that they have not chosen.
    if name == "all":
        raise ValueError("the name 'all' is reserved")
    return name


# A space names a folder, so it keeps to what every file system treats alike.
Space = Annotated[
    str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$"), AfterValidator(_not_reserved)
]


class Model(BaseModel):
    """An immutable value. Unknown fields are ignored, so adding one needs no new version."""

    model_config = ConfigDict(
        frozen=True,
        # Every process imports hundreds of models, and uses a few.
        defer_build=True,
        ser_json_bytes="base64",
        val_json_bytes="base64",
        json_schema_serialization_defaults_required=True,
    )


class Linked(Model):
    """A Schema.org object, whose keys are JSON-LD's."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True
    )


class Event(Model):
    """Something that happened. A change that old consumers cannot read raises `version`.

    `seq` orders one source of truth's events within a space; its outbox fills it in.
    """

    topic: ClassVar[str]
    version: ClassVar[int] = 1

    space: Space
    seq: int = 0

    @classmethod
    def subject(cls) -> str:
        return f"event.{cls.topic}.v{cls.version}"


ReplyT = TypeVar("ReplyT", bound=Model)


class Request(Model, Generic[ReplyT]):
    """A question for one service, whose `topic` starts with that service's name.

    `once` names a write that is not otherwise safe to repeat. What it stores takes its id from it.
    """

    topic: ClassVar[str]
    version: ClassVar[int] = 1
    timeout: ClassVar[float] = 10.0

    space: Space = DEFAULT_SPACE
    once: str | None = None

    @classmethod
    def subject(cls) -> str:
        return f"request.{cls.topic}.v{cls.version}"

    @classmethod
    def service(cls) -> str:
        return cls.topic.partition(".")[0]

    @classmethod
    def reply_type(cls) -> type[ReplyT]:
        declared = (getattr(base, "__pydantic_generic_metadata__", {}) for base in cls.__mro__)
        reply: type[ReplyT] = next(meta["args"][0] for meta in declared if meta.get("args"))
        return reply


class Done(Model):
    """The reply to a request that has nothing to report but its success."""

"""Tokens and what they allow. A token itself never crosses the broker: only its digest does."""

import hashlib
import secrets
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from buddy_shared.contracts.base import DEFAULT_SPACE, Model, Request, Space

PREFIX = "buddy_"
# The topic of the notice that tells every gateway of a revocation.
REVOKED = "token.revoked"
MAX_SPACES = 100
NAME_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,63}$"

Access = Literal["read", "write", "owner"]
TokenName = Annotated[str, StringConstraints(pattern=NAME_PATTERN)]
Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


def new_secret() -> str:
    """It has 160 random bits, so a fast hash keeps it as well as a slow one would."""
    return PREFIX + secrets.token_hex(20)


def pass_of(secret: str) -> str:
    """Give the pass that opens a token's files, and from which the token cannot be worked out."""
    return _hashed(secret)


def digest_of_pass(file_pass: str) -> str:
    return _hashed(file_pass)


def digest_of(secret: str) -> str:
    """Give what is stored, from which neither the token nor its pass can be worked out."""
    return digest_of_pass(pass_of(secret))


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Grant(Model):
    """`spaces` is null for every space, as an owner's always is."""

    name: TokenName
    access: Access = "read"
    spaces: Annotated[list[Space], Field(min_length=1, max_length=MAX_SPACES)] | None

    @model_validator(mode="after")
    def _an_owner_has_every_space(self) -> Self:
        if self.access == "owner" and self.spaces is not None:
            raise ValueError("An owner's token covers every space, so `spaces` must be null")
        return self

    @property
    def writes(self) -> bool:
        return self.access != "read"

    @property
    def home(self) -> str:
        """The space that is meant when none is named."""
        return DEFAULT_SPACE if not self.spaces or self.covers(DEFAULT_SPACE) else self.spaces[0]

    def covers(self, space: str) -> bool:
        return self.spaces is None or space in self.spaces


class Token(Grant):
    created_at: datetime


class NewToken(Token):
    """`token` is shown this once."""

    token: str


class Tokens(Model):
    tokens: list[Token]


class Revoked(Model):
    digest: Digest


class AddToken(Request[Token]):
    """With `replace`, any token of the same name is revoked. `first` needs there to be no owner."""

    topic = "ingest.token.add"

    grant: Grant
    digest: Digest
    mode: Literal["new", "replace", "first"] = "new"


class CheckToken(Request[Token]):
    topic = "ingest.token.check"
    timeout = 5.0

    digest: Digest


class ListTokens(Request[Tokens]):
    topic = "ingest.token.list"


class RevokeToken(Request[Token]):
    topic = "ingest.token.revoke"

    name: TokenName

"""Settings, from flags, then `BUDDY_*` variables, then a `.env` file in the current folder."""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, ValidationError
from pydantic_settings import NoDecode, SettingsConfigDict

from buddy_shared.contracts.base import DEFAULT_SPACE, Space
from buddy_shared.embedding_settings import EmbeddingSettings
from buddy_shared.errors import SetupError
from buddy_shared.settings_files import checked_env_file

Place = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
FLAGS = {"llm_url": "llm", "llm_model": "model"}
AnyCase = BeforeValidator(lambda text: str(text).lower())
Origin = Annotated[str, Field(pattern=r"^https?://[^/\s*]+$")]


def _listed(origins: object) -> object:
    """Between commas or spaces, or as a JSON array."""
    if not isinstance(origins, str):
        return origins
    return [each.lower().rstrip("/") for each in re.findall(r'[^\s,"]+', origins.strip("[]"))]


def _as_an_origin(url: object) -> str:
    return str(url).lower().rstrip("/")


def _also_bare(name: str) -> AliasChoices:
    """Let a variable be set with or without the prefix."""
    return AliasChoices(f"buddy_{name}", name)


class Settings(EmbeddingSettings):
    model_config = SettingsConfigDict(
        env_prefix="BUDDY_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    data: Place = Field(default_factory=lambda: user_data_path("buddy"))
    cache: Place = Field(default_factory=lambda: user_cache_path("buddy"))
    listen: IPv4Address = IPv4Address("127.0.0.1")
    port: int = Field(default=8765, ge=1, le=65535)

    url: str | None = None
    space: Annotated[Space, AnyCase] = DEFAULT_SPACE
    token: str | None = Field(default=None, repr=False)

    require_token: bool = False
    public_url: Annotated[Origin, BeforeValidator(_as_an_origin)] | None = None
    max_requests_per_minute: int = Field(default=12_000, ge=1)
    allowed_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_listed)] = []
    agents_write: bool = True

    nats_server: Place | None = None
    nats_url: str = Field(default="nats://127.0.0.1:4222", repr=False)
    nats_replicas: int = Field(default=1, ge=1, le=5)
    ack_wait_seconds: float = Field(default=15, gt=0)
    retry_seconds: float = Field(default=1, gt=0)
    resend_seconds: float = Field(default=60, gt=0)
    max_attempts: int = Field(default=5, ge=1)

    # With an address, the server takes the place of the service's embedded store.
    neo4j_url: Annotated[str, Field(pattern=r"^(bolt|neo4j)(\+s(sc)?)?://[^\s@]+$")] | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: str | None = Field(default=None, repr=False)
    qdrant_url: Annotated[str, Field(pattern=r"^(https?|file)://\S+$")] | None = None
    qdrant_api_key: str | None = Field(default=None, repr=False)
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://\S+$")] | None = Field(
        default=None, repr=False
    )

    max_upload_mb: int = Field(default=500, ge=1)
    max_archive_mb: int = Field(default=50_000, ge=1)
    max_records: int | None = Field(default=None, ge=1)
    min_free_mb: int = Field(default=200, ge=0)
    ocr: bool = True
    ocr_languages: str | None = Field(default=None, pattern=r"^\w+(\+\w+)*$")
    parse_seconds: float = Field(default=300, gt=0)
    parse_memory_mb: int = Field(default=2048, ge=1)

    concept_weights: Place | None = None
    profile_weights: Place | None = None

    llm_url: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    llm_model: str | None = None
    llm_api_key: str | None = Field(default=None, repr=False)
    llm_context_tokens: int | None = Field(default=None, ge=512)
    llm_concurrency: int = Field(default=1, ge=1)
    llm_answer_seconds: float = Field(default=90, gt=0)
    llm_background_seconds: float = Field(default=900, gt=0)
    llm_check_seconds: float = Field(default=8, ge=0)
    llm_call_budget: int = Field(default=60, ge=0)

    max_direct_tokens: int = Field(
        default=500_000, ge=256, validation_alias=_also_bare("max_direct_tokens")
    )
    mindmap_format: Annotated[Literal["markdown", "mermaid", "opml", "json"], AnyCase] = Field(
        default="markdown", validation_alias=_also_bare("mindmap_format")
    )

    log_level: Annotated[Literal["debug", "info", "warning", "error"], AnyCase] = "info"
    log_error_text: bool = False
    otlp_endpoint: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    otlp_metrics_endpoint: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    alive_file: Place | None = None

    @property
    def gateway_url(self) -> str:
        host = "127.0.0.1" if self.listen.is_unspecified else self.listen
        return self.url or f"http://{host}:{self.port}"

    @property
    def demands_token(self) -> bool:
        return self.require_token or bool(self.public_url) or not self.listen.is_loopback

    @property
    def metrics_endpoint(self) -> str | None:
        return self.otlp_metrics_endpoint or self.otlp_endpoint


def load_settings(**flags: object) -> Settings:
    """Read the settings. A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        encoding = checked_env_file(Path(".env"), Settings.model_fields)
        settings = Settings(_env_file_encoding=encoding, **given)  # type: ignore[arg-type]
    except UnicodeDecodeError as error:
        raise SetupError("The .env file is not UTF-8 text. Save it as UTF-8.") from error
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name = str(fault["loc"][0]).removeprefix("buddy_")
            source = f"--{FLAGS.get(name, name)}" if name in given else f"BUDDY_{name.upper()}"
            # An address may hold a password.
            shown = re.sub(r"[^/\s']*@", "…@", repr(fault["input"]))
            faults.append(f"{source} cannot be {shown}: {fault['msg']}.")
        raise SetupError(" ".join(faults)) from error
    if bool(settings.llm_url) != bool(settings.llm_model):
        raise SetupError(
            "A language model needs both its server and its name: give --llm and --model, "
            "or set BUDDY_LLM_URL and BUDDY_LLM_MODEL."
        )
    return settings

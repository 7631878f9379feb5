"""Every setting, read from `DAVE_*` variables and from a `.env` file in the working folder."""

import difflib
import os
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    FilePath,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from dave.errors import SetupError

MOST_CREDITS = 10**15
_DOTENV = ".env"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def _origin(url: str) -> str:
    """The form in which a browser names this address in its `Origin` header."""
    parts = urlsplit(url.lower())
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or extras:
        raise ValueError("should look like https://game.example or http://localhost:8000, with no path")
    host = parts.netloc.removesuffix(f":{parts.port}") if parts.port == _DEFAULT_PORTS[parts.scheme] else parts.netloc
    return f"{parts.scheme}://{host}"


def _host(name: str) -> str:
    if "/" in name:
        raise ValueError("should be a host's name alone, such as game.example")
    return name


def _long_enough(secret: SecretStr) -> SecretStr:
    if len(secret) < 16:
        raise ValueError("should be at least 16 characters long")
    return secret


def _check_dotenv() -> None:
    """python-dotenv passes over a line that it cannot read, and that line may be the kill switch."""
    if Path(_DOTENV).is_file():
        with Path(_DOTENV).open(encoding="utf-8-sig") as file:
            for binding in parse_stream(file):
                if binding.error:
                    raise SetupError(f"{_DOTENV}, line {binding.original.line}: should look like NAME=value")


def _split_commas(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _expand_home(value: object) -> object:
    return Path(value).expanduser() if isinstance(value, str | Path) else value


_Origin = Annotated[str, AfterValidator(_origin)]
_Host = Annotated[str, AfterValidator(_host)]
_Secret = Annotated[SecretStr, AfterValidator(_long_enough)]
_Cap = Annotated[int, Field(ge=0, lt=2**31)]
_Commas = BeforeValidator(_split_commas)
_Home = BeforeValidator(_expand_home)


class Settings(BaseSettings):
    """Keyword arguments beat the environment, which beats `.env`. A wrong value raises `SetupError`."""

    model_config = SettingsConfigDict(
        env_prefix="DAVE_",
        env_file=_DOTENV,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    home: Annotated[Path, _Home] = Field(default_factory=lambda: platformdirs.user_data_path("dave", appauthor=False))
    database_url: str | None = Field(None, repr=False)
    database_pool_size: PositiveInt = 10
    redis_url: str | None = Field(None, repr=False)
    secret_key: _Secret | None = None
    old_secret_keys: Annotated[tuple[_Secret, ...], NoDecode, _Commas] = ()

    models: Annotated[FilePath, _Home] | None = None
    model: str | None = None
    local_model: str | None = None
    local_threads: PositiveInt | None = None
    mods: Annotated[DirectoryPath, _Home] | None = None

    disabled: bool = False
    turns_per_minute: PositiveInt = 8
    max_concurrent: PositiveInt = 512
    timeout_seconds: float = Field(600, gt=0, allow_inf_nan=False)
    daily_unpaid_calls: _Cap = 500
    daily_unpaid_calls_backend: _Cap = 5_000
    daily_unpaid_calls_total: _Cap = 20_000
    pilot_calls_per_minute: PositiveInt = 600
    pilot_min_confidence: float = Field(0.4, ge=0, le=1)
    daily_pilot_calls: _Cap = 5_000
    daily_pilot_calls_total: _Cap = 50_000

    signup: bool = False
    signups_per_hour: PositiveInt = 5
    starting_credits: int = Field(0, ge=0, le=MOST_CREDITS)
    session_days: int = Field(30, ge=1, le=3650)
    max_campaigns: PositiveInt = 100
    max_live_lawns: NonNegativeInt = 500

    public_url: _Origin | None = None
    allowed_hosts: Annotated[tuple[_Host, ...], NoDecode, _Commas] = ()
    allowed_origins: Annotated[tuple[_Origin, ...], NoDecode, _Commas] = ()
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, _Commas] = ()
    metrics_token: _Secret | None = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    shutdown_seconds: NonNegativeInt = 60

    def __init__(self, **values: Any) -> None:
        if unknown := values.keys() - type(self).model_fields.keys():
            raise SetupError(f"There is no setting called {min(unknown)}.")
        try:
            _check_dotenv()
            super().__init__(**values)
        except UnicodeDecodeError:
            raise SetupError(f"{_DOTENV} is not UTF-8 text. Save it as UTF-8.") from None
        except ValidationError as error:
            # The values stay out of the message, because some are secrets.
            faults = (
                f"DAVE_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
                for fault in error.errors()
            )
            raise SetupError("; ".join(faults)) from None
        self._refuse_misspellings()

    def variable(self, name: str) -> str | None:
        """Any other variable, such as a provider's key, trimmed. None when it is unset or blank."""
        return (os.environ.get(name) or self._dotenv.get(name) or "").strip() or None

    def require_database(self) -> None:
        """For commands about a server, whose answer from a new, empty database would reassure and be wrong."""
        if self.database_url is None and not (self.home / "dave.db").exists():
            raise SetupError(
                f"No server has run on {self.home}. Run this with the server's DAVE_HOME or DAVE_DATABASE_URL."
            )

    @cached_property
    def _dotenv(self) -> dict[str, str | None]:
        return dotenv_values(_DOTENV, encoding="utf-8-sig")

    def _refuse_misspellings(self) -> None:
        """Neither `DAVE_DISABLE=1` nor `DAVE_KILL_SWITCH=1` may pass for a kill switch.

        Other programs put names into the environment (Kubernetes makes DAVE_PORT), so there only a near miss counts.
        """
        known = [field.upper() for field in type(self).model_fields]
        for variable in (*os.environ, *self._dotenv):
            prefix, _, name = variable.upper().partition("_")
            if prefix != "DAVE" or name in known:
                continue
            is_ours = variable in self._dotenv and name != "URL" and not name.endswith(("KEY", "TOKEN"))
            near = difflib.get_close_matches(name, known, 1, 0.6 if is_ours else 0.88)
            if near or is_ours:
                hint = f"Did you mean DAVE_{near[0]}?" if near else f"Take it out of {_DOTENV}."
                raise SetupError(f"{variable} is not a setting. {hint}")

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str | None) -> str | None:
        if url and urlsplit(url).scheme.partition("+")[0] not in ("sqlite", "postgresql", "postgres"):
            raise ValueError("should start with postgresql:// or sqlite:///")
        return url

    @field_validator("redis_url")
    @classmethod
    def _known_redis(cls, url: str | None) -> str | None:
        if url and urlsplit(url).scheme not in ("redis", "rediss", "unix"):
            raise ValueError("should start with redis://, rediss:// or unix://")
        return url

    @property
    def uses_postgresql(self) -> bool:
        return (self.database_url or "").startswith("postgres")

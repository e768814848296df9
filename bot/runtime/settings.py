"""Settings, from the environment or a `.env` file in the working directory."""

import io
import logging
import os
import re
from collections.abc import Container
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.referee.limits.quotas import Quotas
from rules.engine import Refusal
from rules.engine.decoding import decode_text
from rules.engine.names import quote
from rules.engine.typed.normalise import normalise

log = logging.getLogger(__name__)
_BLANKS = " \t\r\n\xa0\u200b\u202f\u3000\ufeff"
_SETTING = re.compile(r"([^#=＝]+)[=＝](.*)")
_NAMED_FIRST = re.compile(r"\s*(?:set |export |\$env:)?((?:turnpost|discord)_\w+)", re.IGNORECASE)
_IN_CURLY_QUOTES = re.compile(r"""(?=.*[“”„‘’«»])["'“”„‘’«]([^"]*?)["'“”‘’»](?:\s+#.*)?""")


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("turnpost.db")
    api_url: str = ""
    gateway_url: str = ""
    requests_per_second: int = 50
    quotas: Quotas = field(default_factory=Quotas)
    rulesets: Path | None = None


def _plain_line(line: str) -> str:
    """A word processor's quotes, spaces and equals sign become plain ones. The value stays as typed."""
    found = _SETTING.fullmatch(line)
    if not found:
        return line
    name, value = normalise(found[1]).strip(), found[2].strip(_BLANKS)
    if quoted := _IN_CURLY_QUOTES.fullmatch(value):
        value = '"' + quoted[1] + '"'
    return f"{name}={value}"


def _unquoted(value: str) -> str:
    """Also for the environment, where Docker's --env-file and Windows' `set` leave quotes on."""
    value = value.strip(_BLANKS)
    plain = normalise(value)
    return value[1:-1].strip(_BLANKS) if plain[1:] and plain[0] == plain[-1] and plain[0] in "\"'`" else value


def read_env_file(path: Path, *, warn: bool = True) -> dict[str, str]:
    """Also as Windows saves it: with a BOM, in UTF-16 or Windows-1252, or renamed to `.env.txt`."""
    found = next((file for file in (path, path.with_name(f"{path.name}.txt")) if file.is_file()), None)
    content = decode_text(found.read_bytes()) if found else ""
    content = "\n".join(map(_plain_line, content.splitlines()))
    # Doubled, so that "C:\new\turnpost.db" in double quotes holds no line break or tab.
    lines = (line.replace("\\", "\\\\") if '"' in line else line for line in content.splitlines())
    values = dotenv_values(stream=io.StringIO("\n".join(lines)), interpolate=False)
    if warn:
        _warn_of_unread_lines(content, values)
    return {name: value for name, value in values.items() if value}


def _warn_of_unread_lines(content: str, read: Container[str]) -> None:
    """They stay unread, as an installation may run on the default database because of one."""
    known = ["DISCORD_TOKEN", "DISCORD_API_URL", "DISCORD_GATEWAY_URL", "TURNPOST_DB", "TURNPOST_RULESETS"]
    known += [f"TURNPOST_{name.upper()}" for name in ("requests_per_second", *asdict(Quotas()))]
    for number, line in enumerate(content.splitlines(), 1):
        name = found[1] if (found := _NAMED_FIRST.match(line)) else ""
        if name.upper() in known and not (name.isupper() and name in read):
            log.warning("Line %d of .env is not read. Write it as %s=value.", number, name.upper())
        elif name.upper().startswith("TURNPOST_") and name not in known:
            log.warning("Line %d of .env is not read, as %s is no setting. See .env.example.", number, name)


def _number(values: dict[str, str], name: str, default: int, least: int = 0) -> int:
    setting = f"TURNPOST_{name.upper()}"
    typed = normalise(values.get(setting, "")) or str(default)
    if not (typed.isdecimal() and len(typed) < 13 and int(typed) >= least):
        raise Refusal(
            f"{setting} must be a whole number from {least}, not {quote(typed)}. Left out, it is {default}."
        )
    return int(typed)


def _values(*, warn: bool) -> dict[str, str]:
    values = read_env_file(Path(".env"), warn=warn)
    values |= {name: value for name, value in os.environ.items() if value}
    return {name: _unquoted(value) for name, value in values.items()}


def rulesets_folder() -> Path | None:
    """Apart from `load`, for commands that need no other setting and must not fail on one."""
    typed = _values(warn=False).get("TURNPOST_RULESETS")
    return Path(typed).expanduser().absolute() if typed else None


def load() -> Settings:
    values = _values(warn=True)
    return Settings(
        normalise(values.get("DISCORD_TOKEN", "")).removeprefix("Bot "),
        Path(values.get("TURNPOST_DB") or Settings.database).expanduser(),
        normalise(values.get("DISCORD_API_URL", "")).rstrip("/"),
        normalise(values.get("DISCORD_GATEWAY_URL", "")),
        _number(values, "requests_per_second", Settings.requests_per_second, least=1),
        Quotas(**{name: _number(values, name, default) for name, default in asdict(Quotas()).items()}),
        rulesets_folder(),
    )

"""Settings, from the environment or a `.env` file in the working directory."""

import io
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.referee.limits.quotas import Quotas
from rules.engine import Refusal
from rules.engine.decoding import decode_text
from rules.engine.names import quote


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("turnpost.db")
    api_url: str = ""
    gateway_url: str = ""
    requests_per_second: int = 50
    quotas: Quotas = field(default_factory=Quotas)


def read_env_file(path: Path) -> dict[str, str]:
    """Also as Windows saves it: with a BOM, in UTF-16 or Windows-1252, or renamed to `.env.txt`."""
    found = next((file for file in (path, path.with_name(f"{path.name}.txt")) if file.is_file()), None)
    content = decode_text(found.read_bytes()) if found else ""
    # Doubled, so that "C:\new\turnpost.db" in double quotes holds no line break or tab.
    lines = (line.replace("\\", "\\\\") if '"' in line else line for line in content.splitlines())
    values = dotenv_values(stream=io.StringIO("\n".join(lines)), interpolate=False)
    return {name: value for name, value in values.items() if value}


def _number(values: dict[str, str], name: str, default: int, least: int = 0) -> int:
    setting = f"TURNPOST_{name.upper()}"
    typed = values.get(setting, "").strip() or str(default)
    if not (typed.isdecimal() and len(typed) < 13 and int(typed) >= least):
        raise Refusal(
            f"{setting} must be a whole number from {least}, not {quote(typed)}. Left out, it is {default}."
        )
    return int(typed)


def load() -> Settings:
    values = read_env_file(Path(".env")) | {name: value for name, value in os.environ.items() if value}
    return Settings(
        values.get("DISCORD_TOKEN", "").strip().removeprefix("Bot "),
        Path(values.get("TURNPOST_DB", "").strip() or Settings.database).expanduser(),
        values.get("DISCORD_API_URL", "").strip().rstrip("/"),
        values.get("DISCORD_GATEWAY_URL", "").strip(),
        _number(values, "requests_per_second", Settings.requests_per_second, least=1),
        Quotas(**{name: _number(values, name, default) for name, default in asdict(Quotas()).items()}),
    )

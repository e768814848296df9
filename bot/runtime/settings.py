"""Settings, from the environment or a `.env` file in the working directory."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from rules.engine.decoding import decode_text


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("turnpost.db")
    api_url: str = ""
    gateway_url: str = ""


def read_env_file(path: Path) -> dict[str, str]:
    """Also as Windows saves it: with a BOM, in UTF-16 or Windows-1252, or renamed to `.env.txt`."""
    found = next((file for file in (path, path.with_name(f"{path.name}.txt")) if file.is_file()), None)
    content = decode_text(found.read_bytes()) if found else ""
    # Doubled, so that "C:\new\turnpost.db" in double quotes holds no line break or tab.
    lines = (line.replace("\\", "\\\\") if '"' in line else line for line in content.splitlines())
    values = dotenv_values(stream=io.StringIO("\n".join(lines)), interpolate=False)
    return {name: value for name, value in values.items() if value}


def load() -> Settings:
    values = read_env_file(Path(".env")) | {name: value for name, value in os.environ.items() if value}
    return Settings(
        values.get("DISCORD_TOKEN", "").strip().removeprefix("Bot "),
        Path(values.get("TURNPOST_DB", "").strip() or Settings.database).expanduser(),
        values.get("DISCORD_API_URL", "").strip().rstrip("/"),
        values.get("DISCORD_GATEWAY_URL", "").strip(),
    )

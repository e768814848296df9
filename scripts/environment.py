"""Builds .venv from the pinned requirements when they have changed, then runs a command in it."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def _run(module: str, *arguments: str) -> None:
    # Standard output and input belong to the command, which may be speaking JSON.
    command = [str(BIN / "python"), "-m", module, *arguments]
    subprocess.run(command, check=True, stdout=sys.stderr, stdin=subprocess.DEVNULL)


def _pip_install(*arguments: str) -> None:
    _run("pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def _install(pins: Path) -> None:
    """With uv where it is pinned, as it is many times quicker. It reads none of pip's settings, so it may fail."""
    if uv := [line for line in pins.read_text().splitlines() if line.startswith("uv==")]:
        try:
            _pip_install(*uv)
            target = "--python", str(BIN / "python")
            _run("uv", "pip", "install", "--quiet", *target, "-r", str(pins), "--editable", str(ROOT))
            return
        except subprocess.CalledProcessError:
            print("uv could not install the tools. Trying pip.", file=sys.stderr)
    _pip_install("-r", str(pins))
    _pip_install("--no-deps", "--editable", str(ROOT))


def prepare(requirements: str) -> None:
    pins = ROOT / "scripts" / requirements
    wanted = hashlib.sha256(
        pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once.", file=sys.stderr)
    try:
        if not any(BIN.glob("pip*")):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        _install(pins)
    except (subprocess.CalledProcessError, OSError):
        sys.exit(
            "Setting up .venv failed; see above. It needs the network, and on Debian the python3-venv package."
        )
    stamp.write_text(wanted)


def main() -> None:
    requirements, program, *arguments = sys.argv[1:]
    prepare(requirements)
    command = [str(BIN / program), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()

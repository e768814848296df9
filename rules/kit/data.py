"""Loads the data files that ship beside a ruleset's code."""

import hashlib
from functools import cache, partial
from importlib.resources import files
from typing import TypeVar

import msgspec

from rules.engine import Story
from rules.engine.model.files import OWN_PICTURES

T = TypeVar("T")


def data_bytes(package: str, name: str) -> bytes:
    """A file beside the game's code. `package` is `__name__` in a single file or `__init__.py`, else `__package__`."""
    return files(package).joinpath(name).read_bytes()


@cache
def picture_file(package: str, name: str) -> str:
    """The `file` of a `Photo`, for a PNG, JPEG or WebP that ships with the game. Ask for it in `picture`."""
    key = f"own-{hashlib.sha256(data_bytes(package, name)).hexdigest()}"
    OWN_PICTURES[key] = partial(data_bytes, package, name)
    return key


def load_toml(package: str, name: str, kind: type[T]) -> T:
    """Such a file, checked and read as `kind`, such as a `msgspec.Struct`."""
    try:
        return msgspec.toml.decode(data_bytes(package, name), type=kind)
    except msgspec.DecodeError as error:
        raise type(error)(f"{name}: {error}") from None


@cache
def load_story(package: str, *names: str) -> Story:
    """From one TOML file or several, whose `cast` and `beats` are put together."""
    first, *others = (load_toml(package, name, Story) for name in names)
    for other in others:
        first.cast.update(other.cast)
        first.beats.update(other.beats)
    return first

"""Loads the data files that ship beside a ruleset's code."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def data_bytes(package: str, name: str) -> bytes:
    return files(package).joinpath(name).read_bytes()


def load_toml(package: str, name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(data_bytes(package, name), type=kind)

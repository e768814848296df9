"""Saves each test from running the migrations, which have tests of their own."""

import tempfile
from functools import cache
from pathlib import Path

from bot.store.file import database


@cache
def _blank():
    with tempfile.TemporaryDirectory() as folder:
        database._connect(path := Path(folder) / "blank.db").close()
        return path.read_bytes()


def create_if_missing(path):
    if not path.exists():
        path.touch(mode=0o600)
        path.write_bytes(_blank())

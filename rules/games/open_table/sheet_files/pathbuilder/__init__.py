"""Reads the exports of Pathbuilder 2e, of any age."""

from rules.games.open_table.sheet_files.pathbuilder.sheet import build_in, read

__all__ = ["build_in", "read"]

"""Reads and writes packs: the CSV files in which a table brings its own content."""

from rules.engine.decoding import decode_text
from rules.engine.packs import Row, file_text, read_rows, spelling, write_rows

__all__ = ["Row", "decode_text", "file_text", "read_rows", "spelling", "write_rows"]

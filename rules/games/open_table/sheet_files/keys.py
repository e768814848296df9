"""What stored events are known by."""

from enum import StrEnum


class FileTopic(StrEnum):
    SHEET_IMPORTED = "sheet-imported"

"""Tells what kind of file was sent, and hands it to its reader. It runs on a worker, before the move."""

import json
import re
from typing import Any

import msgspec

from rules.games.open_table.sheet_files import beyond, own_format, pathbuilder
from rules.games.open_table.sheet_files.drafts import few, short
from rules.games.open_table.sheet_files.nodes import tidied
from rules.games.open_table.sheet_files.own_format import FiledSheet, Reading
from rules.games.open_table.srd import monsters
from rules.kit import FileReader, Refusal
from rules.kit.packs import decode_text

MOST_PARTS = 200_000  # Lists, objects and keys. The largest real character had a tenth as many.
PATHBUILDER = "In Pathbuilder: Export, Export JSON, then View JSON, and save that page as a .json file."
BEYOND = (
    "For D&D Beyond: make the character public, open "
    "character-service.dndbeyond.com/character/v5/character/NUMBER with the number from its address, "
    "and save that page as a .json file."
)
_PASTE = "For any other sheet, copy its text into /table sheet paste."
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture",
    b"PK\x03\x04": "a zip archive or an office document",
    b"SQLite format": "a database, such as Pathbuilder's backup",
    b"{\\rtf": "rich text, and not plain text",
    b"bplist": "a web archive",
}


def _not_read(what: str, *ways: str) -> Refusal:
    return Refusal("\n".join([f"That file is {what}.", *(ways or (PATHBUILDER, BEYOND, _PASTE))]))


def _parsed(data: bytes) -> object:
    if kind := next((kind for mark, kind in _NOT_TEXT.items() if data.startswith(mark)), ""):
        raise _not_read(f"{kind}, which Turnpost cannot import")
    # One that was copied out of a chat may still be in its code block.
    if not (words := decode_text(data).strip().removeprefix("```json").strip("`").strip()):
        raise _not_read("empty")
    if re.match(r"<|From: |MIME-Version", words):
        raise _not_read("a web page or XML, and not JSON")
    if re.match(r"https?://|www\.|\[InternetShortcut", words):
        raise _not_read("only a link, and Turnpost opens no links")
    if words[0] not in "{[":
        raise _not_read("not JSON")
    if words.count("{") + words.count("[") + words.count('":') > MOST_PARTS:
        raise _not_read("far larger than any character", "Send one character's file.")
    try:
        return json.loads(words, strict=False)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(words) - 10 or error.msg.startswith("Unterminated")
        cause = "cut short" if is_cut and words[-1] not in "}]" else "damaged"
        raise _not_read(
            f"{cause}: its JSON breaks at line {error.lineno:,}, column {error.colno:,}",
            "Save it again, whole and unedited, and send the new file.",
        ) from None
    except (RecursionError, ValueError):
        raise _not_read("nested too deeply, or holds too long a number, to be a character") from None


def _is_monster(raw: object) -> bool:
    return isinstance(raw, dict) and bool({"hit_points", "challenge_rating"} & raw.keys())


def _monsters(listed: list[Any]) -> Reading:
    if len(listed) > own_format.MOST_SHEETS:
        raise Refusal(
            f"That file holds {len(listed):,} monsters, and one import takes {own_format.MOST_SHEETS}. "
            "Send fewer. The SRD's own are built in: /table npc add from:goblin"
        )
    sheets, left = [], list[str]()
    for raw in listed:
        block = monsters.stat_block(raw)
        filed = list(map(own_format.filed, monsters.fields_of(raw)))
        sheets.append(FiledSheet(short(tidied(block.name)) or "Monster", filed, npc=True))
        left += map(tidied, block.left)
    file = own_format.file_of("5e", sheets)
    return Reading("SRD", file, [f"Named, with nothing to roll: {few(left)}"] if left else [])


def _unknown(raw: dict[str, Any]) -> Refusal:
    if raw.get("success") is False or "errorCode" in raw:
        if "message" in raw or "errorCode" in raw:
            return _not_read("D&D Beyond's error for a private or missing character", BEYOND)
        return _not_read("Pathbuilder's error for a number that it does not know", PATHBUILDER)
    if "rolls" in raw and "ruleset" in raw:
        return _not_read("the export of a whole game", "In that game, /table sheet export gives one sheet.")
    if "items" in raw and ("system" in raw or "prototypeToken" in raw or "flags" in raw):
        return _not_read("a Foundry actor, which Turnpost cannot import")
    return _not_read("JSON, but no character or monster that Turnpost knows")


def read(data: bytes) -> Reading:
    raw = _parsed(data)
    if isinstance(raw, list) and raw and all(map(_is_monster, raw)):
        return _monsters(raw)
    if isinstance(raw, list) and len(raw) == 1:
        [raw] = raw
    if not isinstance(raw, dict):
        raise _not_read("a list, and not of monsters", "Send one character to a file.")
    if raw.get("format") == own_format.FORMAT:
        return own_format.read(raw)
    if found := pathbuilder.build_in(raw):
        return pathbuilder.read(found)
    if found := beyond.character_in(raw):
        return beyond.read(found)
    if _is_monster(raw):
        return _monsters([raw])
    raise _unknown(raw)


def stored(text: str) -> Reading:
    return msgspec.json.decode(str(text), type=Reading)


READER = FileReader("character file", lambda data: msgspec.json.encode(read(data)).decode(), 5_000_000)

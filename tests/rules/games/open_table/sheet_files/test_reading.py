"""Files that cannot be imported, and that no file faults."""

import copy
import json

import pytest

from rules.engine import Refusal, Stream
from rules.games.open_table import RULESET
from tests.rules.games.open_table.sheet_files.samples import (
    as_bytes,
    knight,
    lines,
    monster,
    read,
    send,
    witch,
)
from tests.rules.games.open_table.sheet_files.test_own_format import RELEASED
from tests.support.bench import Bench

OWN = json.loads(RELEASED.read_bytes())


def own(**field):
    return OWN | {"sheets": [{"name": "Mira", "fields": [{"name": "Hp"} | field]}]}


@pytest.mark.parametrize(
    ("file", "cause", "way_out"),
    [
        (b"", "empty", "Export JSON"),
        (b"%PDF-1.7 ...", "a PDF", "/table sheet paste"),
        (b"<!DOCTYPE html><html>", "a web page", "save that page"),
        (b"https://example.test/characters/1", "opens no links", "save that page"),
        (b"Hp: 4/4", "not JSON", "/table sheet paste"),
        (as_bytes(knight())[:500], "cut short", "Save it again"),
        (b'{"name": "Mira",, "level": 1}', "line 1, column 17", "Save it again"),
        (b"[" * 50_000, "nested too deeply", "Export JSON"),
        (b"[" + b"[]," * 200_000 + b"[]]", "far larger", "one character"),
        (
            {"success": False, "message": "No.", "data": {"errorCode": "x"}},
            "private",
            "make the character public",
        ),
        ({"success": False, "error": "No."}, "Pathbuilder's error", "Export JSON"),
        ({"name": "Mira", "system": {}, "items": []}, "Foundry", "/table sheet paste"),
        ({"hello": 1}, "no character", "Export JSON"),
        ([knight(), knight()], "a list", "one character"),
        ([monster()] * 21, "21 monsters", "from:goblin"),
        (knight(baseHitPoints="lots"), "baseHitPoints should be a whole number", "Save it from D&D Beyond"),
        (knight(inventory=7), "inventory should be a list", "Save it from D&D Beyond"),
        (knight(stats=[]), "has no strength", "Save it from D&D Beyond"),
        (witch(level=None), "level is missing", "Save it from Pathbuilder"),
        (OWN | {"version": 2}, "newer Turnpost", "upgrade"),
        (own(amount="lots"), "fields[0].amount", "/table sheet export"),
        (own(most=3), "no “amount”", "/table sheet export"),
        (own(items=["a\nb"]), "line break", "/table sheet export"),
        (own(items=["x" * 6001]), "6,000 characters", "Remove some"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_cause_and_the_way_out(file, cause, way_out):
    with pytest.raises(Refusal) as refusal:
        read(file)
    assert cause in str(refusal.value)
    assert way_out in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_in_any_usual_encoding(encoding):
    words = json.dumps(witch(name="Zoë"), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert lines(words.encode(encoding)) == lines(witch(name="Zoë"))


def test_a_file_may_be_in_a_code_block_and_have_points_in_its_numbers():
    pointed = json.dumps(json.loads(as_bytes(knight()), parse_int=float))
    assert lines(f"```json\n{pointed}\n```\n".encode()) == lines(knight())


ODD = [
    None,
    True,
    -1,
    0,
    7,
    10**30,
    1.5,
    float("nan"),
    "",
    "9",
    "x" * 300,
    "{} @a: b;\0\ud800",
    [],
    [None],
    [[1]],
    {},
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutants(file, count, seed):
    luck, changed = Stream(seed), copy.deepcopy(file)
    spots = list(places(changed))
    for _ in range(count):
        holder, key = luck.choice(spots)
        was, holder[key] = holder[key], luck.choice(ODD)
        yield as_bytes(changed)
        holder[key] = was


@pytest.mark.parametrize(
    "file", [knight(), witch(), monster(), OWN], ids=["beyond", "pathbuilder", "srd", "own"]
)
def test_a_changed_value_is_refused_or_imported_and_never_faults(file):
    accepted = 0
    for mutant in mutants(file, 30, b"files"):
        table = Bench(RULESET, "Ann", "Bo", has_gm=True, start=False)
        try:
            send(table, "gm", mutant, who="Ann")
        except Refusal:
            continue
        accepted += 1
        assert not list(RULESET.problems(table.game))
    assert 0 < accepted < 30

"""The heaviest legal games, packs and commands, as lines of the local table and bytes of files.

A `*_game` gives the lines that set a game up. `PACK_LINE` stands where its pack is to be loaded: put the
path of a file that holds the pack's bytes after it. Some commands are refused, which must be quick too.
"""

import csv
import io
from itertools import product
from string import ascii_lowercase

PACK_LINE = "gm: /gm pack file:"
PLAYERS, NPCS, FIELDS, DECKS, TABLES = 24, 50, 100, 10, 50
MOST_BYTES, MOST_ROWS = 1_000_000, 2000
_WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]


def _filled(start, part, length, end=""):
    """As many of `part` as fit."""
    return start + part * ((length - len(start) - len(end)) // len(part)) + end


def _name(number, length):
    """Many short words, of which only the last tells it from its neighbours."""
    return _filled("", "ab ", length, _WORDS[number])


def _csv(header, rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *rows])
    data = out.getvalue().encode()
    assert len(data) <= MOST_BYTES, len(data)
    return data


def _do(who, part, orders=20):
    return f"{who}: /do {'; '.join([part] * orders)}"


def dice_commands(who="p1"):
    """By name. They need no sheet, and work in any game."""
    long_product = _filled("1d6", "/7*3", 483)
    lines = {
        "most dice": "1000d6",
        "most repeats": "1000x 1d20+5",
        "most modifiers": "500d6mi2ma5mi2ma5kh400kl300dh1dl1t4f1",
        "most explosions": "10d100!>1",
        "repeated terms": "100x " + _filled("1d6", "/7*3", 76),
        "most groups": _filled("d6", "+d6", 500),
        "longest product": long_product,
        "past the budget": f"1000x {long_product}",
        "unreadable": _filled("1", "+1", 96, "+)d("),
    }
    return {
        **{f"roll, {name}": f"{who}: /roll dice:{line}" for name, line in lines.items()},
        "say, ten rolls": f"{who}: /say text:" + "[[480d6]] " * 10,
        "say, past the budget": f"{who}: /say text:" + f"[[1000x {long_product[:383]}]] " * 10,
    }


def _empty_table(players):
    yield "gm: /game new ruleset:table"
    yield from (f"p{number}: /game join character:{_name(number, 40)}" for number in range(1, players + 1))
    yield "gm: /game start"


def crowded_table_game():
    """As many sheets as may be, in a small state."""
    yield from _empty_table(PLAYERS)
    yield from (f"gm: /table npc add name:Orc {_WORDS[number]}" for number in range(NPCS))
    yield "gm: /table sheet set change:a 5/9, Init +1 who:everyone"


def crowded_table_commands():
    """Each is short enough to run on the event loop."""
    return {
        "set, every sheet": "gm: /table sheet set change:" + ",".join(["a-1"] * 8) + " who:all",
        "set, most dice": _do("gm", "set a+970d6", 5),
        "initiative": "gm: /table order start kind:initiative",
        "initiative, most dice": "gm: /table order start kind:initiative dice:25d6+@Init",
        "call, most dice": "gm: /table call dice:190d6",
        "close the call": "gm: /table close",
        "draws": _do("gm", "draw 52; shuffle hands", 3),
        "copies of a card": "gm: /table deck new name:Big cards:Standard x9",
    }


def _sheet_halves():
    """100 fields and 6,000 characters take two pastes. Half of the fields are tracks, and half are lists."""
    tracks = [f"{_name(number, 58)}: 5/9" for number in range(FIELDS // 2 - 1)] + ["Init: +1"]
    lists = [f"{_name(number, 48)}: " + ", ".join("a" * 10) for number in range(FIELDS // 2, FIELDS)]
    return ["\\n".join(tracks), "\\n".join(lists)]


def full_table_game():
    """Every stated limit is met. Its pack is `table_pack`."""
    yield from _empty_table(PLAYERS)
    yield from (f"gm: /table npc add name:{_name(100 + number, 40)}" for number in range(NPCS))
    yield from (f"gm: /table sheet paste text:{half} who:everyone" for half in _sheet_halves())
    yield PACK_LINE
    entries = ", ".join(_name(number, 18) for number in range(200))
    yield from (f"gm: /table random new name:Typed {_WORDS[n]} entries:{entries}" for n in range(TABLES))
    yield from (f"gm: /table condition add name:{_name(n, 40)} who:everyone rounds:999" for n in range(20))
    yield from (f"gm: /table deck deal deck:Deck {_WORDS[number]} count:19" for number in range(DECKS))
    yield "gm: /table order start kind:initiative"
    yield from ["gm: /table sealed question:What now?"] * 4


def full_table_commands():
    track, slip = _name(1, 58), _name(48, 58)[:-3] + "xxxxq"
    return {
        "set": "p1: /table sheet set change:Init +1",
        "set, every sheet": "gm: /table sheet set change:" + ", ".join(["Init +1"] * 8) + " who:everyone",
        "set, no such field": f"gm: /table sheet set change:{slip[3:]} -1 who:everyone",
        "set, hard to read": "p1: /table sheet set change:" + _filled("a", ", a", 1000),
        "set, many names": f"gm: /table sheet set change:{track} -1 who:"
        + ", ".join(f"ab {_WORDS[100 + number]}" for number in range(NPCS)),
        "paste, every sheet": f"gm: /table sheet paste text:{_sheet_halves()[0]} who:everyone",
        "paste, most lines": "gm: /table sheet paste text:" + "\\n".join(_WORDS[:790]) + " who:everyone",
        "paste, hard to read": "p1: /table sheet paste text:" + _filled("a", ",a 1", 3990, "x"),
        "rest": "gm: /table rest who:everyone",
        "do, edits": _do("gm", "set Init +1"),
        "do, pastes": _do("gm", "paste Init: +2 who:everyone"),
        "do, rests": _do("gm", "rest everyone"),
        "do, rounds": _do("gm", "round"),
        "do, draws": _do("gm", "shuffle hands; draw 60", 10),
        "do, loose words": _do("gm", "sheet remove " + "ab " * 27),
        "do, loose names": _do("gm", "rest " + "ab ab ab ab ab dw, " * 4 + "all"),
        "initiative": "gm: /table order start kind:initiative",
        "panel": "gm: /turn",
        "player's panel": "p1: /turn",
        "status": "p1: /status",
        "gm show": "gm: /gm show path:sheets.74.fields.99",
        "gm set": "gm: /gm set path:sheets.74.fields.0.amount value:3",
    }


def table_pack():
    cards = [
        ("deck", f"Deck {_WORDS[deck]}", _name(card, 80), 4, _name(card, 360))
        for deck, card in product(range(DECKS), range(125))
    ]
    results = [
        ("table", f"Table {_WORDS[table]}", _name(result, 240), 500, _name(result, 240))
        for table, result in product(range(TABLES), range(15))
    ]
    return _csv(("kind", "name", "entry", "count", "text"), cards + results)


def wide_packs():
    """Packs for the open table, by name, that are nearly all separators or padding."""
    header, rows = "kind,name,entry", [f"table,Weather,{word}" for word in _WORDS[:MOST_ROWS]]
    packs = {
        "16,384 columns": [line + "," * 16_381 for line in (header, *rows[:59])],
        "wide header": [header + "," * 900_000, *rows],
        "named columns": [header + ",count,text" + "".join(f",n{n}" for n in range(100_000)), *rows],
        "empty lines": [header, *[""] * 900_000, *rows],
        "comments": [header, *["# a"] * 230_000, *rows],
        "accents": [header, *(row + "\u0315\u0300\u0316" * 40_000 for row in rows[:4])],
        "padded cells": [header, *(row + " " * 120_000 + "x" for row in rows[:8])],
    }
    return {name: "\n".join(lines).encode() for name, lines in packs.items()}


def dungeon_pack():
    kinds = [f"kind{word}" for word in _WORDS[:95]]
    header = ("type", "name", "kinds", "supported by", "atk", "def", "x", "loot", "faces")
    counts = {"xykon": 1, "guard": 199, "monster": 600, "loot": 800, "room": 200, "lair": 200}
    types = [card_type for card_type, count in counts.items() for _ in range(count)]
    rows = []
    for number, card_type in enumerate(types):
        details = [""] * 6 + ["Anyone" if card_type == "loot" else ""]
        if card_type in ("xykon", "guard", "monster"):
            details = [",".join(kinds[number % 35 :][:60])] * 2 + [1, 1, 9, 9, ""]
        rows.append((card_type, _name(number, 60), *details))
    return _csv(header, rows)


def anima_pack():
    header = ("type", "name", "common", "vulnerabilities", "effect", "cost", "amount", "element")
    powers = [("power", _name(n, 30), "", "", "attack", 1, 6, "fire") for n in range(100)]
    listed = ";".join(["all"] * 250)
    lists = [
        (kind, _name(n, 30), listed, ";".join(["none"] * 6), "", "", "", "")
        for kind, n in product(("faction", "area"), range(100))
    ]
    return _csv(header, powers + lists)


def packed_game(ruleset, players):
    """For `dungeon` with `dungeon_pack`, or `anima` with `anima_pack`."""
    yield f"gm: /game new ruleset:{ruleset}"
    yield from (f"p{number}: /game join" for number in range(1, players + 1))
    yield from (PACK_LINE, "gm: /game start")

"""The file that an export writes. `version_1.turnpost.json` is a released format: never change it."""

import json
from pathlib import Path

import pytest

from rules.engine import Refusal, legal
from rules.games.open_table import RULESET
from tests.rules.games.open_table.positions import command
from tests.rules.games.open_table.sheet_files.samples import knight, send, values
from tests.support.bench import Bench

RELEASED = Path(__file__).with_name("version_1.turnpost.json")


def export(bench, actor, **args):
    seen, seat = bench.seen_by(actor), bench.seat(actor)
    return legal.action_named(seen, seat, "sheet export").makes_file(seen, seat, **args).data


@pytest.fixture
def mira():
    bench = Bench(RULESET, "Mira", "Bo", has_gm=True, options={"system": "5e"})
    send(bench, "Mira", RELEASED.read_bytes())
    return bench


def test_version_1_is_read_whole_and_written_back_the_same(mira):
    sheet, owl = mira.state.sheet("s1"), mira.state.sheets[-1]
    assert values(sheet)["Warhammer"] == "+5 to hit, 1d8+3 bludgeoning"
    assert (owl.name, owl.keeper, owl.ally, values(owl)) == ("Owl", "s1", True, {"Hp": "1/1"})
    assert json.loads(export(mira, "Mira")) == json.loads(RELEASED.read_bytes())


def test_importing_it_again_makes_no_second_companion(mira):
    send(mira, "Mira", RELEASED.read_bytes())
    assert json.loads(export(mira, "Mira")) == json.loads(RELEASED.read_bytes())


def test_a_pasted_and_imported_sheet_comes_to_a_new_game_as_it_was(table):
    command(
        table,
        "Ann",
        "sheet paste",
        text="Luck: 55%\nShe is “tall”.\nBag:\n- rope, frayed\n- 🗝️\nRange: 30/120",
    )
    send(table, "Ann", knight())
    later = Bench(RULESET, "Cy", "Di")
    send(later, "Di", export(table, "Ann"))
    assert later.state.sheet("s2").fields == table.state.sheet("s1").fields


def test_others_get_only_public_fields(mira):
    [sheet, _] = json.loads(export(mira, "Bo", who="Mira"))["sheets"]
    assert [field["name"] for field in sheet["fields"]] == ["Hp", "Dex", "Warhammer", "She has a scar."]
    assert export(mira, "gm", who="Mira") == export(mira, "Mira")
    mira.do("gm", "npc add Goblin from:goblin")
    with pytest.raises(Refusal, match="no field that you can see"):
        export(mira, "Bo", who="Goblin")

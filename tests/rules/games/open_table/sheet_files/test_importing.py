"""Where a file goes, and what a second import keeps."""

import pytest

from rules.engine import Refusal
from rules.games.open_table import RULESET
from rules.games.open_table.rules.sheet import fields
from tests.rules.games.open_table.positions import command
from tests.rules.games.open_table.sheet_files.samples import knight, monster, pathbuilder, send, values, witch
from tests.support.bench import Bench


@pytest.fixture
def fifth():
    return Bench(RULESET, "Ann", "Bo", has_gm=True, options={"system": "5e"})


def test_an_imported_hero_fights_an_imported_monster(fifth):
    send(fifth, "Ann", knight())
    assert "Hp 46/46 · AC 17" in fifth.log("Ann")
    send(fifth, "gm", monster())
    troll = fifth.state.sheets[-1]
    assert (troll.name, {field.visibility for field in troll.fields}) == ("Bog Troll", {"private"})
    assert fifth.log("Bo") == "Enter Bog Troll."
    fifth.do("Ann", "use Longsword Bog Troll", dice=[7, 5, 6])
    fifth.do("gm", "use Club Ann who:Bog Troll", dice=[11, 1, 2])
    assert (values(troll)["Hp"], values(fifth.state.sheet("s1"))["Hp"]) == ("39/47", "39/46")


def test_a_new_level_keeps_what_play_has_changed_and_says_so(fifth):
    send(fifth, "Ann", knight())
    for change in ("Hp -10", "Slots 1 -1", "Gold +30", "Gear + a black key", "Oath: To the Queen"):
        command(fifth, "Ann", "sheet set", change=change)
    fifth.do("Ann", "sheet visibility Ann AC private")
    send(fifth, "Ann", knight(baseHitPoints=40))
    sheet = fifth.state.sheet("s1")
    assert [values(sheet)[name] for name in ("Hp", "Slots 1", "Gold", "Oath")] == [
        "42/52",
        "1/2",
        "42",
        "To the Queen",
    ]
    assert values(sheet)["Gear"].endswith("a black key")
    assert fields.named(sheet.fields, "AC").visibility == "private"
    assert "Changed Hp 46 → 52." in fifth.log("Ann")
    assert "spent of Hp, Slots 1; Gold, Gear as played here; Oath, which the file lacks" in fifth.log("Ann")
    send(fifth, "Ann", knight(baseHitPoints=40), replace="yes")
    assert [values(sheet).get(name) for name in ("Hp", "Gold", "Oath")] == ["52/52", "12", None]


def test_a_field_typed_under_another_name_is_replaced_and_the_fallen_stay_down(table):
    command(table, "Ann", "sheet paste", text="Hit Points: 0/20\nArmor Class: 12")
    send(table, "Ann", knight())
    assert list(values(table.state.sheet("s1")).items())[:2] == [("Hp", "0/46"), ("AC", "17")]
    assert "/table settings system:5e" in table.log("Ann")


def test_a_full_sheet_takes_what_fits_and_names_the_rest(table):
    command(table, "Ann", "sheet paste", text="\n".join(f"Note {n}: x" for n in range(50)))
    send(table, "Ann", knight())
    held = values(table.state.sheet("s1"))
    assert len(held) == fields.MOST_FIELDS
    assert {"Hp", "AC", "Longsword", "Slots 1", "Note 49"} <= held.keys()
    assert "The sheet is full" in table.log("Ann")


def test_another_character_needs_replace_and_another_system_is_warned_of(fifth):
    send(fifth, "Ann", knight())
    assert "⚠" not in fifth.log("Ann")
    with pytest.raises(Refusal, match="That file is Tor, and the sheet is Mira's"):
        send(fifth, "Ann", pathbuilder())
    send(fifth, "Ann", pathbuilder(), replace="yes")
    assert "That file is for Pathfinder 2e, and this table plays D&D 5e" in fifth.log("Ann")


def test_who_may_import_what(table):
    with pytest.raises(Refusal, match="only a GM adds those"):
        send(table, "Ann", monster())
    with pytest.raises(Refusal, match="Only a GM changes"):
        send(table, "Ann", knight(), who="Bo")
    with pytest.raises(Refusal, match="holds 2 NPCs"):
        send(table, "gm", [monster(), monster("Imp")], who="Bo")
    send(table, "gm", [monster(), monster("Imp")])
    send(table, "gm", witch(), who="Bo")
    send(table, "Cy", witch())
    made = [(sheet.name, sheet.keeper) for sheet in table.state.sheets if sheet.is_npc]
    assert made == [("Bog Troll", "gm"), ("Imp", "gm"), ("Familiar", "s2"), ("Cy's Familiar", "s3")]


def test_a_seated_gm_learns_nothing_of_a_private_field():
    told = []
    for secret in ("Hp 3/50", "Role: wolf"):
        bench = Bench(RULESET, "Ann", "Bo")
        bench.game.gm_seats = ["s1"]
        bench.do("Bo", f"set {secret} visibility:private")
        send(bench, "Ann", knight(), who="Bo")
        told.append(bench.log("Ann"))
    assert told[0] == told[1].replace(" · Hp 46/46", "")


def test_a_first_import_says_how_to_take_the_files_name(fifth):
    send(fifth, "Ann", knight())
    assert "You still go by Ann. For the file's name, use /table sheet set Name: Mira" in fifth.log(
        "Ann"
    ).replace("`", "")
    send(fifth, "Ann", knight())
    assert "You still go by" not in fifth.log("Ann")

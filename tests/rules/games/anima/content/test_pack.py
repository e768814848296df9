from string import Formatter

import msgspec
import pytest

from rules.engine import GM, Refusal, runner
from rules.games.anima import RULESET
from rules.games.anima.content import model, pack
from tests.rules.games.anima.positions import hits, kestrel
from tests.support.bench import Bench

HEADER = "type,name,common,boss,vulnerabilities,effect,cost,amount,element,condition,for\n"
FACTION = "faction,Moths,all,,none; none; fire; fire; Crazy; Crazy\n"


def read(rows):
    return RULESET.read_pack((HEADER + rows).encode())


def with_pack(rows, **options):
    game = Bench(RULESET, "Kestrel", options=options, start=False)
    game.game.content = read(rows)
    game.run(GM, runner.UsePack("pack"))
    return game


def test_the_built_in_content_survives_a_round_trip():
    content = RULESET.builtin_content()
    assert RULESET.read_pack(RULESET.write_pack(content)) == content


def test_a_pack_with_no_powers_keeps_the_built_in_ones():
    content = read(FACTION)
    assert (list(content.factions), len(content.powers), len(content.factions["Moths"].common)) == (
        ["Moths"],
        17,
        13,
    )


def test_a_pack_replaces_factions_and_powers_in_play():
    game = with_pack(FACTION + "power,Haste,,,,boon,1,,,Quickened\npower,Guard,,,,guard,2,3\n")
    assert kestrel(game).powers == ["Haste", "Guard"]
    game.start(has_gm=True)
    game.do(GM, "foe buy 1 Moths; foe power foe1 Haste; conflict start", dice=hits(0, 3) + hits(2, 5))
    assert (game.state.foes[0].vulnerability, game.state.points) == ("fire", 2)
    kestrel(game).charge = 1
    game.do("Kestrel", "power Haste")
    assert (kestrel(game).conditions, kestrel(game).charge) == (["Quickened"], 0)


def test_prices_by_area_need_an_area():
    with pytest.raises(Refusal, match="the pack has none"):
        with_pack(FACTION, prices="area").start()


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("area,Bog\n", "at least one row whose type is faction"),
        (FACTION + FACTION.lower(), "Row 3, column name: .* in row 2 too"),
        ("faction,Moths,,,none; fire\n", "needs six"),
        (FACTION + "area,Bog,Gaurd\n", "The nearest is “Guard”"),
        (FACTION + "area,Bog,Toughness\n", "is for heroes"),
        (FACTION + "area,Bog,Inferno\n", "is for bosses"),
        (FACTION + "power,Zap,,,,attack,2,3\n", "column element: it is empty"),
        (FACTION + "power,Zap,,,,force,0,3\n", "from 1 to 6"),
        (FACTION + "power,Hide,,,,toughness,,1,,,anyone\n", "must be heroes"),
        (FACTION + "power,Fire,,,,boost,,1\n", "misread"),
    ],
)
def test_a_bad_pack_is_refused_with_the_place_and_the_cause(rows, reason):
    with pytest.raises(Refusal, match=reason):
        read(rows)


@pytest.mark.parametrize(
    "rows", ["", FACTION + "power,Zap,,,,attack,2,3,fire\npower,Ache,,,,boost,,1\narea,Bog,Zap\n"]
)
def test_content_is_stored_whole_and_in_sequence(rows):
    content = read(rows) if rows else RULESET.builtin_content()
    loaded = msgspec.json.decode(msgspec.json.encode(content), type=RULESET.content_type)
    assert loaded == content
    assert RULESET.write_pack(loaded) == RULESET.write_pack(content)


@pytest.mark.parametrize("limit", ["MOST_OF_A_TYPE", "LONGEST_NAME", "HIGHEST_NUMBER"])
def test_a_tighter_limit_refuses_no_pack_that_was_accepted(monkeypatch, limit):
    content = RULESET.builtin_content()
    data = RULESET.write_pack(content)
    monkeypatch.setattr(pack, limit, 2)
    with pytest.raises(Refusal):
        RULESET.read_pack(data)
    assert RULESET.read_pack(data, judge=False) == content


@pytest.mark.parametrize(
    "rows",
    [
        FACTION.lower(),
        "area,Bog,Inferno\n",
        "power,Hide,,,,toughness,,1,,,anyone\n",
        "power,Fire,,,,boost,,1\n",
    ],
)
def test_no_advisory_rule_refuses_a_stored_pack(rows):
    assert "Moths" in RULESET.read_pack((HEADER + FACTION + rows).encode(), judge=False).factions


@pytest.mark.parametrize("effect", model.EFFECTS.values(), ids=list(model.EFFECTS))
def test_a_powers_summary_gives_every_value_that_it_needs(effect):
    assert {name for _, name, _, _ in Formatter().parse(effect.summary) if name} == set(effect.needs)

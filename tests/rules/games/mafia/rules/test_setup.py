"""Lists of roles, presets and the deal."""

import pytest

from rules.games.mafia import RULESET
from rules.games.mafia.content import ROLES, THEMES
from rules.games.mafia.rules import role_list
from rules.kit import Refusal
from tests.rules.games.mafia.table import Table
from tests.support.bench import Bench


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Cop + Doctor + Goon x2", "Cop + Doctor + Goon x2"),
        ("cop+doc+2 goons", "Cop + Doctor + Goon x2"),
        ("2x Mafia Goon, Town Cop", "Goon x2 + Cop"),
        ("Seer + Werewolf ×2 + villager", "Cop + Goon x2 + Townie"),
        ("1-shot Vigilante x2 + one shot cop + SK", "1-shot Vigilante x2 + 1-shot Cop + Serial Killer"),
        ("2 1-shot Docter + Godfather", "1-shot Doctor x2 + Godfather"),
        ("1-shot Bulletproof + Role Cop + 2-shot JK", "Bulletproof + Rolecop + 2-shot Jailkeeper"),
        (" Preset", "preset"),
    ],
)
def test_a_list_is_read_in_its_order(typed, stored):
    assert role_list.read_option(typed) == stored == role_list.read_option(stored)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Name the roles"),
        ("Cop + Doctor", "already won by the Town"),
        ("Jester", "already won by the Town"),
        ("Goon x12", "already won by the Mafia"),
        ("Goon + Townie x24", "25 roles"),
        ("Goon x0", "has a 0"),
        ("Goon + 0-shot Cop", "has a 0"),
        ("Goon x99999999", "not a role with a count"),
        ("2 Goon x2", "not a role with a count"),
        ("Goon + Wizard", "Wizard.*matches no role"),
        ("Goon Cop Doctor", "matches no role"),
        ("Goon + Role", "could mean"),
        ("1-shot Goon", "no night action to limit"),
        pytest.param("Goon + " * 200, "at most 600", id="long"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        role_list.read_option(typed)


@pytest.mark.parametrize(
    ("roles", "players", "reason"),
    [
        ("Goon x3", 6, "already won by the Mafia, who are 3 of 6. Seat at least 7"),
        ("Goon + Mason x5", 5, "6 roles for 5 players"),
        ("Goon", 4, "at least 5"),
        ("preset", 5, "needs your own list"),
    ],
)
def test_a_start_is_refused_if_the_set_up_does_not_fit(roles, players, reason):
    with pytest.raises(Refusal, match=reason):
        Table(roles, players)


@pytest.mark.parametrize("option", [{"setup": "closed"}, {"deal": "listed"}])
def test_what_a_gm_would_know_needs_a_gm_with_no_seat(option):
    with pytest.raises(Refusal, match="needs a GM with no seat"):
        Bench(RULESET, *"ABCDE", options={"roles": "Goon"} | option)


def test_every_head_count_has_a_preset_with_about_one_mafia_in_four():
    for players in range(5, 25):
        cards = role_list.named("preset", players)
        assert not role_list.why_unplayable(cards, players)
        assert abs(sum(ROLES[card.role].side == "mafia" for card in cards) - players / 4) < 1


def test_the_shuffle_can_give_any_seat_the_role():
    benches = (Bench(RULESET, *"ABCDE", options={"roles": "Goon"}, seed=seed) for seed in range(16))
    goons = {
        seat for bench in benches for seat, player in bench.state.players.items() if player.role == "goon"
    }
    assert len(goons) == 5


def test_each_is_told_their_role_and_partners_and_the_table_only_the_list():
    table = Table("Goon + Miller + Godfather + Mason x2")
    assert "Mason x2, Miller, Townie x2, Godfather, Goon" in table.log()
    assert "in joining order" in table.log()
    assert "moderators can read" in table.log()
    told = {who: table.log(who).removeprefix(table.log()) for who in "ABD"}
    assert "You are a Goon (Mafia)" in told["A"]
    assert "With you: C (Godfather)" in told["A"]
    assert "You are a Miller (Town)" in told["B"]
    assert "With you" not in told["B"]
    assert "With you: E (Mason)" in told["D"]


def test_a_closed_set_up_opens_the_same_whatever_it_holds():
    one, other = (Table(roles, setup="closed") for roles in ("Goon + Mason x2", "Serial Killer + Cop"))
    assert one.log() == other.log()
    assert one.seen_by(None).position == other.seen_by(None).position


def test_nobody_may_be_named_nobody():
    with pytest.raises(Refusal, match="no player can have that name"):
        Bench(RULESET, "NoBody", start=False)


def test_each_theme_has_words_for_everything():
    for theme in THEMES.values():
        assert set(theme.roles) == set(ROLES)
        assert set(theme.epitaphs) == {*ROLES, "town", "mafia", "alone", "unknown"}
        assert all(theme.say(role.does) for role in ROLES.values())
        assert {tale.face for tale in (theme.opening, *theme.endings.values())} <= set(RULESET.story().cast)
        assert len(theme.endings) == 4


def test_the_werewolf_theme_changes_only_the_words():
    tables = [Table("Goon + Cop", theme=theme) for theme in ("mafia", "werewolf")]
    for table in tables:
        table.night("A kill G", "B act A")
    assert tables[0].state == tables[1].state
    assert "They were a Villager (Village)" in tables[1].log()
    assert "You are a Seer" in tables[1].panel("B")
    assert "Night 1: A reads as Wolf." in tables[1].panel("B")

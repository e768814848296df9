"""What a player who comes back is reminded of."""

from rules.games.mafia import RULESET
from rules.games.mafia.content import ROLES, THEMES
from tests.rules.games.mafia.table import Table


def test_the_panel_has_the_role_partners_results_and_tonights_orders():
    table = Table("Rolecop + Goon + Doctor")
    table.night("A act C")
    table.deadline()
    assert "no order" in table.panel("A")
    assert "no kill" in table.panel("A")
    table.do("A", "act D")
    table.do("B", "kill C")
    table.do("A", "ready")
    panel = table.panel("A")
    for part in (
        "a Rolecop (Mafia)",
        "B (Goon)",
        "Night 1: C reads as Doctor",
        "study D",
        "B goes after C",
        "are ready",
    ):
        assert part in panel
    assert table.options("A", "kill", "target")["C"].detail == "Night 1: Doctor"
    assert table.options("A", "kill", "target")["B"].detail == "Your partner"


def test_a_dead_mafioso_no_longer_sees_the_kill():
    table = Table("Goon x2")
    table.eliminate("A")
    table.do("B", "kill C")
    assert table.seen_by("A").state.kill is None
    assert table.log("A") == ""


def test_the_vote_menu_marks_the_hammer():
    table = Table(players=5)
    table.votes("AE BE")
    notes = {name: option.detail for name, option in table.options("C", "vote", "target").items()}
    assert [name for name, note in notes.items() if "🔨" in note] == ["E"]


def test_each_role_has_its_rules_under_its_name_in_either_theme():
    known = {name for topic in RULESET.topics(None) for name in (topic.name, *topic.aliases)}
    assert {theme.roles[role] for theme in THEMES.values() for role in ROLES} <= known

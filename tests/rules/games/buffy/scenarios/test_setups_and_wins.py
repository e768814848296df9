"""Each scenario's printed set-up, and each of its ways to win by destroying, siring or re-souling."""

import pytest

from bot.cli.simulate import Simulation, Tally
from rules.games.buffy import RULESET
from rules.games.buffy.content import board
from rules.games.buffy.content.cards import CARDS
from tests.rules.games.buffy.positions import BLANK, FANG, HIT, NO, YES, Play

MARK, ARM, BOX, CHIP = "Mark of the Anointed", "The Judge's Arm", "Box of Garvok", "Power Chip"
HEROES = "Oz, Xander, Willow, Buffy"
# Evil's pawns, Good's, and the Artifacts named. "A@B" stands on B's START, or on the cell B.
SETUPS = {
    "master": ("Master, Spike, Drusilla, Darla", HEROES, [MARK]),
    "judge": ("Spike, Drusilla, Vamp X", HEROES, [ARM]),
    "mayor": ("Mayor, Faith, Mr. Trick, Vamp X", HEROES, [BOX]),
    "adam": ("Adam, Spike, Drusilla, Vamp X", HEROES, [CHIP]),
    "angel": ("Master, Darla, Faith, Angel@I8", HEROES, [MARK]),
    "chain": ("Adam, Angel@Mr. Trick, Kathy@Vamp X, Veruka@Spike", HEROES, []),
    "evil-trio": (
        "Willow, Warren@Faith, Andrew@Vamp X, Jonathan@Mr. Trick",
        "Buffy, Xander, Spike, Dawn@P8",
        ["Book of Spells"],
    ),
    "big-bads": ("Master, Judge, Mayor, Adam", HEROES, []),
    "summoning": ("Spike, Vamp X, Harmony@I8", HEROES, [MARK, ARM, BOX, CHIP]),
    "first-evil": ("", "Xander, Willow, Buffy, Dawn@P8, Spike, Anya@P5, Faith", ["Majik Sword"]),
    "forcefield": ("Adam, Vamp X, Veruka@Spike, Angel@I8", HEROES, [CHIP]),
    "wolf-bite": ("Adam, Kathy@Darla, Harmony@Drusilla, Veruka@I8", HEROES, [CHIP]),
    "glory": ("Ben@Judge, Darla, Drusilla, Faith", "Xander, Willow, Buffy, Dawn@P8", [BOX]),
    "reversal": ("Adam, Xander, Willow, Buffy", "Oz, Darla, Spike, Angel@Mr. Trick", [CHIP, "Gem of Amarra"]),
    "halloween": ("Master, Spike, Drusilla, Vamp X", HEROES, [MARK]),
    "identity": ("Mayor, Vamp X, Faith, Harmony@I8", HEROES, [BOX]),
    "invisible": ("Judge, Spike, Kathy@Vamp X, Harmony@Drusilla", HEROES, ["Military Costume"]),
    "kaboom": ("Master, Darla, Drusilla, Veruka@I8", HEROES, [MARK]),
    "lazarus": ("Mayor, Faith, Mr. Trick, Vamp X", HEROES, [BOX]),
    "loyal": ("Judge, Spike, Vamp X, Angel@I8", HEROES, [ARM, "Military Costume"]),
    "twins": (
        "Master, Darla@A17, Drusilla, Spike@E1",
        "Oz, Willow@H13, Xander, Buffy@P5",
        [MARK, "Moon Stone"],
    ),
    "power-chip": ("Adam, Darla, Drusilla, Veruka@I8", HEROES, [CHIP]),
    "scavenger": ("Mayor, Faith, Mr. Trick, Kathy@I8", HEROES, []),
    "snake-eyes": ("Judge, Faith, Mr. Trick, Darla", HEROES, []),
    "two-slayers": ("Faith", "Buffy", []),
    "two-werewolves": ("Veruka@I8", "Oz", []),
    "rewind": ("Master@E8", "Buffy@D8", [MARK]),
    "uninvited": ("Master, Spike, Mr. Trick, Vamp X", HEROES, []),
    "souled": ("Mayor, Mr. Trick, Vamp X, Faith", HEROES, [BOX]),
    "virus": ("Master, Spike, Drusilla, Darla", HEROES, [MARK, "Gem of Amarra"]),
}


def started(slug, seed=1):
    g = Play(slug, seed=seed)
    while slug == "kaboom" and not g.state.corners:
        g.act(f"choose {g.answers()[0]}")
    g.clear_hands()
    return g


@pytest.mark.parametrize("slug", SETUPS)
def test_the_set_up(slug):
    g, (evil, good, named) = started(slug), SETUPS[slug]
    for side, entries in (("Evil", evil), ("Good", good)):
        spots = [entry.partition("@") for entry in entries.split(", ") if entry]
        expected = {who: board.STARTS.get(at or who, at) for who, _, at in spots}
        assert {pawn.id: pawn.cell for pawn in g.state.living(side)} == expected
    artifacts = [*g.state.corners.values(), *g.state.waiting_artifacts]
    assert len(set(artifacts)) == 4
    assert set(named) <= set(artifacts)
    assert not any(CARDS[name].story for name in artifacts if name not in named)


@pytest.mark.parametrize("slug", ["chain", "scavenger"])
def test_the_moon_stone_is_left_out(slug):
    assert not any("Moon Stone" in Play(slug, seed=seed).state.corners.values() for seed in range(12))


@pytest.mark.parametrize("slug", SETUPS)
def test_the_opening_post_gives_goals_rules_and_credit(slug):
    opening = Play(slug).log()
    assert all(part in opening for part in ("Good's goal", "Evil's goal", "•"))
    assert ("Matthew Schutt" in opening) == (slug not in ("master", "judge", "mayor", "adam"))
    assert ("Chloe Reynolds" in opening) == (slug in ("evil-trio", "identity"))
    assert ("Laurence Sutton" in opening) == (slug in ("kaboom", "snake-eyes", "uninvited"))


# Whose loss decides the game for each side, where nothing else must happen first. "all" is the whole side.
ALL = "all"
EVIL_MUST_DESTROY = {
    **dict.fromkeys(("master", "adam", "twins", "rewind", "virus"), "Buffy"),
    **dict.fromkeys(("judge", "mayor", "angel", "evil-trio", "big-bads", "summoning", "forcefield"), ALL),
    **dict.fromkeys(("reversal", "halloween", "identity", "kaboom", "lazarus", "snake-eyes"), ALL),
    "uninvited": ALL,
    "souled": ALL,
    "wolf-bite": "Oz",
    "invisible": "Willow",
}
GOOD_MUST_DESTROY = {
    **dict.fromkeys(("master", "halloween", "twins", "rewind", "virus"), "Master"),
    **dict.fromkeys(("angel", "chain", "big-bads", "summoning", "forcefield", "reversal", "identity"), ALL),
    **dict.fromkeys(("kaboom", "lazarus", "snake-eyes"), ALL),
    "adam": "Adam",
    "wolf-bite": "Veruka",
    "invisible": "Harmony",
    "souled": "Mayor",
}


def last_stand(slug, side, target):
    """Leaves one blow to strike, by the last pawn of `side` that is no wolf."""
    g = started(slug)
    foes = [pawn.id for pawn in g.state.living() if pawn.side != side]
    if target == ALL:
        *others, target = foes
        g.remove(*others)
    return g.put(target, life=1), g.state.living(side)[-1].id, target


@pytest.mark.parametrize(
    ("slug", "side", "target"),
    [(slug, "Evil", who) for slug, who in EVIL_MUST_DESTROY.items()]
    + [(slug, "Good", who) for slug, who in GOOD_MUST_DESTROY.items()],
)
def test_a_win_by_the_last_blow(slug, side, target):
    g, attacker, target = last_stand(slug, side, target)
    assert not g.hit(attacker, target, 0).winner
    assert g.hit(attacker, target, 1).winner == side.lower()
    assert [g.game.seat(seat).side for seat in g.game.ending.winners] == [side]


@pytest.mark.parametrize(
    "slug", [slug for slug in EVIL_MUST_DESTROY if slug not in ("reversal", "souled", "wolf-bite")]
)
def test_a_win_by_siring(slug):
    g, _, target = last_stand(slug, "Evil", EVIL_MUST_DESTROY[slug])
    if slug == "evil-trio":
        g.remove("Jonathan").add("Harmony", "Evil", "I8")
    vampire = next(pawn.id for pawn in g.state.living("Evil") if g.profile(pawn.id).kind == "vampire")
    g.state.notes.pop("Evil bomb", None)
    g.put(vampire, None, "Sire a Vampire")
    g.fight(vampire, target, FANG, *[BLANK] * (g.profile(vampire).fight - 1), using="cards:Sire a Vampire")
    assert (g[target].side, g.winner) == ("Evil", "evil")


@pytest.mark.parametrize(
    "slug", [*(slug for slug, who in GOOD_MUST_DESTROY.items() if who == ALL), "uninvited"]
)
def test_a_win_by_restoring_the_last_soul(slug):
    g = started(slug)
    g.remove(*(pawn.id for pawn in g.state.living("Evil"))).add("Angel", "Evil", "H8")
    g.put("Oz", "G8", "Spell of Soul Restoration", "Amy Madison").turn("Oz")
    assert g.act("cast Soul Restoration Angelus with Amy Madison", YES, YES, NO).winner == "good"


@pytest.mark.parametrize(("slug", "artifact"), [("judge", ARM), ("mayor", BOX)])
def test_a_win_by_burning_the_story_artifact(slug, artifact):
    g = Play(slug).put("Willow", "G8", "The Living Flame").put("Oz", "H8", artifact).turn("Willow")
    assert g.act("cast Living Flame", YES, YES, NO).winner == "good"


def test_a_win_by_killing_the_judge_or_the_demon_mayor():
    g = Play("judge").put("Vamp X", None, ARM).turn("Vamp X").act("move B5")
    assert g.put("Judge", life=1).hit("Buffy", "Judge", 1).winner == "good"
    g = Play("mayor").put("Mr. Trick", None, BOX).turn("Mr. Trick").act("move J2")
    assert g.put("Mayor", life=1).fight("Buffy", "Mayor", HIT, BLANK, BLANK, BLANK).winner == "good"


@pytest.mark.parametrize("slug", SETUPS)
def test_whole_games_end_by_the_rules(slug):
    tally = Tally()
    tally.play(Simulation(RULESET, 3, 1, slug), "sensible", 1)
    assert (tally.failures, tally.outcomes.total()) == ({}, 1)

"""Rolls that schema 1 stored by label get the keys that play gives them now."""

import pytest

from bot.cli.simulate import Simulation
from rules.games.scoobies import RULESET
from rules.games.scoobies.keys import RollKey
from rules.kit import Roll, text
from tests.rules.games.scoobies.positions import Town

CHECKS = [
    *("Bind", "Convert", "Cougar", "Entangle", "Equip", "Evade", "Fight", "Hypnosis"),
    *("Mend", "Refresh", "Research", "Train", "Unseal", "Wake", "Work"),
]
PICKS = {
    ("hood", "random-hood"): [
        *("Feeding", "Rise From the Grave", "Claw Vampire", "Andrew Borba", "The Three", "Luke", "Darla"),
        *("Doctor Weirick", "The Pack", "The Ugly Man", "Nightmare Monster"),
    ],
    ("hood and site", "random-site"): [
        *("Andrew Borba", "The Pack", "The Ugly Man", "Nightmare Monster", "Nightmare World"),
    ],
    ("school site", "random-school-site"): [
        *("Catherine Madison", "She-Mantis", "The Pack", "Sid", "Marc", "Marcie Ross"),
    ],
    ("scooby", "random-scooby"): [
        "Curse",
        "The Enemy Within",
        "Nightmare Attack",
        "Nightmare Transformation",
    ],
}
OLD_LABELS = {
    **{label: (label.lower(), "") for label in CHECKS},
    **{
        label: (label.lower(), "")
        for label in ("Cemeteries", "Undergrounds", "Corruptor", "Curse", "Harvest")
    },
    "Nightmare Attack": ("nightmare-attack", ""),
    "Nightmare Spawning": ("nightmare-spawning", ""),
    "Nightmare Transformation": ("nightmare-transformation", ""),
    "Invisible Assault": ("invisible-assault", ""),
    "Empty hood": ("empty-hood", ""),
    "Luke and Darla: hood": ("lair", ""),
    "Earthquake": ("card-kills", "Earthquake"),
    "She-Mantis": ("mantis-hunt", ""),
    "The Pack": ("pack-hunt", ""),
    **{f"{who}: {what}": (key, who) for (what, key), callers in PICKS.items() for who in callers},
}


def upgraded(label, subject=""):
    roll = Roll(1, text("{}", label), 6, [], subject)
    RULESET.upgrade_roll(roll)
    return roll.key, roll.subject


@pytest.mark.parametrize(("label", "expected"), OLD_LABELS.items())
def test_each_old_label_gets_its_key_and_subject(label, expected):
    assert upgraded(label) == expected


def test_an_old_check_keeps_its_subject():
    assert upgraded("Fight", "Luke") == ("fight", "Luke")


def test_every_old_key_is_still_declared():
    assert {key for key, _ in OLD_LABELS.values()} <= set(RollKey)


def test_setting_up_rolls_under_the_upgraded_keys():
    rolls = Simulation(RULESET, 2, seed=1).start().chance.rolls
    labels = ["Cemeteries", "Undergrounds", "Luke and Darla: hood"]
    assert [(roll.key, roll.subject) for roll in rolls] == [upgraded(label) for label in labels]


@pytest.mark.parametrize(
    ("card", "dice", "labels"),
    [
        ("Earthquake", [1], ["Earthquake"]),
        ("Feeding", [1], ["Feeding: hood"]),
        ("Bus Crash", [1, 1], ["Andrew Borba: hood and site"]),
        ("Substitute Teacher", [2, 1], ["She-Mantis", "She-Mantis: school site"]),
        ("Field Trip", [1, 1, 6], ["The Pack: school site", "The Enemy Within: scooby", "The Pack"]),
    ],
)
def test_a_card_rolls_under_the_upgraded_keys(card, dice, labels):
    rolls = Town().draw(card, dice).chance.rolls
    assert [(roll.key, roll.subject) for roll in rolls] == [upgraded(label) for label in labels]

"""Positions to test from. Heroes start with no powers and, unless one is named, the passion Doubt."""

from rules.engine import GM
from rules.games.anima import RULESET
from rules.games.anima.state import Entry
from tests.support.bench import Bench

HEROES = ("Kestrel", "Bram", "Isolde")


def led(heroes=2, points=None, tokens=0, **options):
    """A story with a human GM, who is about to prepare."""
    game = Bench(RULESET, *HEROES[:heroes], options={"difficulty": "hard"} | options, has_gm=True)
    for hero in game.state.heroes:
        hero.powers, hero.passion, hero.action = [], "Doubt", 10
    if points is not None:
        fund(game, points, tokens)
    return game


def fund(game, points, tokens=0):
    game.state.points, game.state.tokens = points, tokens
    game.state.ledger = [Entry("Start", points), Entry("Start", tokens=tokens)]


def arrange(thing, **fields):
    for name, value in fields.items():
        setattr(thing, name, value)
    return thing


def fight(heroes=2, foes=1, darkness=False, hero=None, **foe):
    """The first exchange against foes of 3/3/3 with no vulnerability. `hero` changes Kestrel, `foe` each foe."""
    game = led(heroes, points=5 * foes)
    for _ in range(foes):
        game.do(GM, "foe buy cost:3 faction:Others stats:column 2 vulnerability:none")
    game.do(GM, f"conflict start darkness:{'yes' if darkness else 'no'}")
    for each in game.state.foes:
        arrange(each, **{name: value[:] if isinstance(value, list) else value for name, value in foe.items()})
    arrange(game.state.heroes[0], **hero or {})
    return game


def pass_heroes(game, dice=None):
    """`dice` are those rolled as the foes' turn opens."""
    *first, last = game.game.waiting()
    for seat in first:
        game.do(seat, "done")
    game.do(last, "done", dice=dice)
    return game


def foe_turn(**fields):
    return pass_heroes(fight(**fields))


def hits(successes, dice):
    return [3] * successes + [2] * (dice - successes)


def kestrel(game):
    return game.state.heroes[0]


def bram(game):
    return game.state.heroes[1]


def foe(game):
    return game.state.foes[0]

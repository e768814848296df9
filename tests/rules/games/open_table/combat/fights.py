from rules.engine import GM, UserText
from rules.games.open_table import RULESET
from rules.games.open_table.rules.sheet import values
from rules.games.open_table.state import Character, Condition
from tests.support.bench import Bench

HAMMER = "Warhammer: +5 to hit, 1d8+3 bludgeoning"
HANDS = "Burning Hands: DC 13 Dex save, 3d6 fire, half, costs Slots 1, +1d6 per level"
SHIELD = "Shield: reaction, +5 AC, costs Slots 1"
SCIMITAR = "Scimitar: +4 to hit, 1d6+2 slashing"


def fields(lines, visibility="public"):
    made = [values.read_value(UserText(name), value) for name, _, value in (x.partition(": ") for x in lines)]
    for field in made:
        field.visibility = visibility
    return made


class Fight(Bench):
    """Mira and Tor, with 20 Hp and AC 12, against Orc 1 to 3, with 30 Hp and AC 15. Lines given replace those."""

    def __init__(self, system="5e", mira=(), tor=(), orcs=(), turns=False, **options):
        super().__init__(RULESET, "Mira", "Tor", has_gm=True, options={"system": system, **options})
        hero = ["Hp: 20/20", "AC: 12", "Slots 1: 2/2"]
        self.sheet("Mira").fields = fields(_over(hero, mira))
        self.sheet("Tor").fields = fields(_over(hero, tor))
        for number in (1, 2, 3):
            own = fields(_over(["Hp: 30/30", "AC: 15", SCIMITAR], orcs), "private")
            name, kind = UserText(f"Orc {number}"), UserText("Orc")
            self.state.sheets.append(Character(f"orc{number}", name, GM, own, group="orcs", kind=kind))
        if turns:
            self.do(GM, "order start fixed")

    def sheet(self, name):
        return next(sheet for sheet in self.state.sheets if sheet.name == name)

    def number(self, name, field="Hp"):
        return next(each.amount for each in self.sheet(name).fields if each.name == field)

    def hp(self, *names):
        return [self.number(name) for name in names]

    def give(self, name, *conditions):
        self.sheet(name).conditions += [Condition(UserText(each)) for each in conditions]

    def conditions(self, name):
        return [each.name for each in self.sheet(name).conditions]

    def done(self, *who):
        for each in who:
            self.do(each, "done")


def _over(usual, given):
    """A bare name takes that line away."""
    by_name = {line.partition(": ")[0]: line for line in (*usual, *given)}
    return [line for line in by_name.values() if ": " in line]

from rules.games.open_table import RULESET
from rules.games.open_table.rules.sheet import fields
from tests.rules.games.open_table.positions import command
from tests.support.bench import Bench


def party(system="5e", ann="Hp 20/20"):
    """Ann, Bo and an Ogre whose sheet is private."""
    bench = Bench(RULESET, "Ann", "Bo", options={"system": system}, has_gm=True)
    command(bench, "Ann", "sheet paste", text=ann)
    bench.do("Bo", "set Hp 10/10")
    bench.do("gm", "npc add Ogre sheet:Hp 30/30 visibility:private")
    return bench


def fight(system="5e", order="Ogre, Ann, Bo", ann="Hp 20/20"):
    bench = party(system, ann)
    bench.do("gm", f"order start fixed who:{order}")
    return bench


def who(bench, name):
    return next(sheet for sheet in bench.state.sheets if sheet.name == name)


def marks(bench, name):
    return [str(each.name) for each in who(bench, name).conditions]


def value(bench, name, field):
    found = fields.named(who(bench, name).fields, field)
    return found and str(fields.value_of(found))

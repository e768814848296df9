from rules.games.open_table import RULESET
from tests.support.bench import Bench


def on_map(*orders, system="5e", size="20x15"):
    """Ann, with a Speed of 30, is at B2. Bo is off the map. The orders are the GM's."""
    table = Bench(RULESET, "Ann", "Bo", has_gm=True, options={"system": system})
    table.do("Ann", "set Speed: 30 ft")
    for line in (f"grid new {size}", "grid place Ann B2", *orders):
        table.do("gm", line)
    return table


def named(table, name):
    return next(sheet for sheet in table.state.sheets if sheet.name == name)


def cell(table, name):
    return table.state.battle_map.tokens[named(table, name).id].cell


def picture(table, who=None):
    return RULESET.picture(table.seen_by(who), who and table.seat(who))

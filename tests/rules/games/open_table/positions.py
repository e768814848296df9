from rules.engine import UserText, order
from rules.games.open_table import RULESET
from tests.support.shown import sheet_lines


def sheet(bench, name, viewer=None):
    """A sheet's lines, as that viewer reads them."""
    shown = RULESET.sheets(bench.seen_by(viewer), viewer and bench.seat(viewer))
    [found] = [each for each in shown if each.title == name]
    return sheet_lines(RULESET, found)


def command(bench, actor, action, **typed):
    """For text that a `/do` line would cut at its semicolons and line breaks."""
    bench.move(bench.seat(actor), order(action, **{name: UserText(value) for name, value in typed.items()}))


def hand(bench, who):
    return [card.name for card in bench.state.sheet(bench.seat(who)).hand]

from bot.render.dialect import dialect
from rules.engine import Words, order
from rules.table import RULESET


def sheet(bench, name, viewer=None):
    """A sheet's lines, as that viewer reads them."""
    shown = RULESET.sheets(bench.seen_by(viewer), viewer and bench.seat(viewer))
    [fields] = [each.fields for each in shown if each.title == name]
    return dialect("plain").render("table/sheet.j2", {}, **fields).split("\n")


def command(bench, actor, action, **typed):
    """For text that a `/do` line would cut at its semicolons and line breaks."""
    bench.move(bench.seat(actor), order(action, **{name: Words(value) for name, value in typed.items()}))

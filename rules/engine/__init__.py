"""What every ruleset is built from. This is not a public API: it may change in any release."""

from rules.engine.actions import Action, Args, GameOption, Kind, Param, StandingOrder, action
from rules.engine.dice import Roll, Stream
from rules.engine.errors import Refusal, RuleError
from rules.engine.game import AnyGame, Game
from rules.engine.names import Option
from rules.engine.position import GM, HIDDEN, Deck, Order, Saved, Seat, SeatId, order
from rules.engine.ruleset import AnyRuleset, Ruleset
from rules.engine.steps import Ask, Step
from rules.engine.table import Table
from rules.engine.text import Piece, Text, Words, join, plural, series, signed, text
from rules.engine.views import Box, Disc, Label, Line, Picture, Polygon, Shape, Sheet, Topic

__all__ = [
    "GM", "HIDDEN", "Action", "AnyGame", "AnyRuleset", "Args", "Ask", "Box", "Deck", "Disc", "Game",
    "GameOption", "Kind", "Label", "Line", "Option", "Order", "Param", "Picture", "Piece", "Polygon",
    "Refusal", "Roll", "RuleError", "Ruleset", "Saved", "Seat", "SeatId", "Shape", "Sheet",
    "StandingOrder", "Step", "Stream", "Table", "Text", "Topic", "Words", "action", "join", "order",
    "plural", "series", "signed", "text",
]  # fmt: skip

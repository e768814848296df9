"""Runs any ruleset. The bot imports it from here, and games reach it through `rules.kit`."""

from rules.engine.dice import Roll, Stream
from rules.engine.errors import Refusal, RuleError
from rules.engine.model.actions import Action, Args, Forecast, GameOption, Kind, Offer, Param, Preset, action
from rules.engine.model.game import AnyGame, Game
from rules.engine.model.move_context import MoveContext
from rules.engine.model.phases import LiveCard, Phase
from rules.engine.model.plans import Description, Plan
from rules.engine.model.position import GM, HIDDEN, Deck, Order, Saved, Seat, SeatId, if_legal, order
from rules.engine.model.rooms import Room
from rules.engine.model.ruleset import AnyRuleset, Ruleset
from rules.engine.model.steps import Ask, Step
from rules.engine.model.story import Face, Passage, Story, passage
from rules.engine.model.views import (
    Box,
    Disc,
    Icon,
    Label,
    Line,
    Photo,
    Picture,
    Polygon,
    Portrait,
    Shape,
    Sheet,
    Topic,
)
from rules.engine.names import Option
from rules.engine.text import Piece, Text, UserText, join, meter, plural, series, signed, text

__all__ = [
    "GM",
    "HIDDEN",
    "Action",
    "AnyGame",
    "AnyRuleset",
    "Args",
    "Ask",
    "Box",
    "Deck",
    "Description",
    "Disc",
    "Face",
    "Forecast",
    "Game",
    "GameOption",
    "Icon",
    "Kind",
    "Label",
    "Line",
    "LiveCard",
    "MoveContext",
    "Offer",
    "Option",
    "Order",
    "Param",
    "Passage",
    "Phase",
    "Photo",
    "Picture",
    "Piece",
    "Plan",
    "Polygon",
    "Portrait",
    "Preset",
    "Refusal",
    "Roll",
    "Room",
    "RuleError",
    "Ruleset",
    "Saved",
    "Seat",
    "SeatId",
    "Shape",
    "Sheet",
    "Step",
    "Story",
    "Stream",
    "Text",
    "Topic",
    "UserText",
    "action",
    "if_legal",
    "join",
    "meter",
    "order",
    "passage",
    "plural",
    "series",
    "signed",
    "text",
]

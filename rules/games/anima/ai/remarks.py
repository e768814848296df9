"""What a stand-in says, in the voice of the ready-made hero that it began as."""

from functools import cache

from msgspec import Struct

from rules.games.anima.rules import adventure, roster
from rules.games.anima.state import StoryGame
from rules.kit import GM, Order, SeatId, Stream, load_toml

SPEAKS_ONE_IN = 3  # Turns of a conflict.


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    scene: tuple[str, ...]  # Where no adventure asks a question.
    maneuver: tuple[str, ...]
    strike: tuple[str, ...]
    hurt: tuple[str, ...]  # With one wound left.


@cache
def voices() -> dict[str, Voice]:
    return load_toml("rules.games.anima", "data/voices.toml", dict[str, Voice])


def remark(g: StoryGame, seat: SeatId, move: Order, luck: Stream) -> str:
    if seat == GM or not (voice := voices().get((hero := g.state.hero(seat)).model)):
        return ""
    if move.action == "post":
        if scene := adventure.scene(g):
            return scene.answers[hero.model]
        return voice.scene[(2 * len(g.state.won) + g.state.scenes - 1) % len(voice.scene)]
    lines = {"maneuver": voice.maneuver, "strike": voice.strike}.get(move.action)
    if not lines or hero.actions_taken or luck.below(SPEAKS_ONE_IN):
        return ""
    lines = voice.hurt if roster.wounds_left(g, hero) == 1 else lines
    return lines[g.round % len(lines)]  # So that no line comes twice running.

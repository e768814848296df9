"""Scenario 20: the movement dice turn characters, or kill them."""

from msgspec.structs import replace

from rules.games.buffy.content.basics import BASICS, EVIL, GOOD, Side
from rules.games.buffy.content.cards import ARTIFACT, deck_of
from rules.games.buffy.content.characters import HEROES, NO_TRAY, PROFILES, Profile
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Scenario
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts, life, pawns
from rules.games.buffy.state import SIRED, Pawn


def _is_evil_vampire_hero(g: BuffyGame, pawn: Pawn) -> bool:
    return pawn.id in HEROES and pawn.side == EVIL and pawns.is_vampire(g, pawn)


class SnakeEyes(Scenario):
    slug, title, authors = "snake-eyes", "Snake Eyes", "Matthew Schutt and Laurence Sutton"
    evil = ("Judge", "Faith", "Mr. Trick", "Darla")
    evil_goal = "Destroy or turn every Good character."
    good_goal = "Destroy or turn every Evil character."
    rules = (
        "Rolling the moon on the 1 turns that character Good, and the moon on the 6 turns it Evil. "
        "A change ends its turn, and it keeps its life and cards.",
        "Rolling both moons kills it.",
        "The heroes draw only their own three decks, on either side. Everyone else holds up to four Evil cards "
        "of their own, and draws more only while Evil.",
        "A vampire hero who serves Evil keeps any cards, but draws and plays none.",
    )

    def profile(self, pawn: Pawn, usual: Profile) -> Profile:
        if pawn.id not in HEROES:
            return replace(usual, shares_hand=False, own_hand=BASICS.evil_hand)
        return replace(
            usual, shares_hand=False, tray=NO_TRAY if SIRED in pawn.marks else PROFILES[pawn.id].tray
        )

    def may_draw(self, g: BuffyGame, pawn: Pawn) -> bool:
        return not _is_evil_vampire_hero(g, pawn)

    def usable(self, g: BuffyGame, pawn: Pawn, card: str) -> bool:
        return not _is_evil_vampire_hero(g, pawn) or deck_of(card) == ARTIFACT

    def on_roll(self, t: BuffyMove, pawn: Pawn, low_moon: bool, high_moon: bool) -> None:
        side: Side = GOOD if low_moon else EVIL
        if low_moon and high_moon:
            life.kill(t, pawn, "rolls both moons, and dies", cause="moons")
        elif (low_moon or high_moon) and pawn.side != side:
            t.log(
                "🎭 **{} turns {}**, and does nothing more this round.",
                pawns.name(t, pawn),
                side,
                topic=EventTopic.SIDE_CHANGE,
                subject=pawn.id,
                weight="major",
                beat="dice",
                facts=facts.about(t, pawn, side=side),
            )
            life.change_side(t, pawn, side)
            pawns.activation(t).over = True

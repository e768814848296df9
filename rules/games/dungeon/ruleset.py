"""The Dungeon of Dorukan, as the engine sees it."""

from collections.abc import Iterable, Sequence

from rules.games.dungeon import (
    belongings,
    layout,
    pack,
    picture,
    policy,
    secrecy,
    settings,
    setup,
    soundness,
    topics,
    turns,
    views,
)
from rules.games.dungeon.actions import combat, growth, loot, meddling, timing, travel
from rules.games.dungeon.actions.growth import KeepSchtick
from rules.games.dungeon.actions.loot import ChooseLoot, Rummage
from rules.games.dungeon.actions.meddling import AcceptHealing
from rules.games.dungeon.aftermath import (
    ChooseUnflip,
    Conclude,
    OfferIllusion,
    Refresh,
    SendMonsters,
    XykonSpendsMinion,
)
from rules.games.dungeon.aid import GiveHelp, SeekHelp
from rules.games.dungeon.battle import (
    AwaitDefence,
    BuyHelp,
    CheckSchtick,
    ChooseAgain,
    ChooseDefence,
    Reroll,
    RollDice,
    SecondChance,
)
from rules.games.dungeon.cards import Content
from rules.games.dungeon.muster import Muster, SupplyMonster
from rules.games.dungeon.printed import CAST, RULES
from rules.games.dungeon.state import Dungeon, DungeonGame, DungeonTable
from rules.games.dungeon.tricks import OpenWindow, PlayTrick
from rules.games.dungeon.turns import PassTurn
from rules.kit import Option, Order, Picture, Piece, Ruleset, SeatId, Sheet, Stream, Text, Topic, text

_ACTIONS = (
    *(combat.fight, travel.move, combat.shoot, travel.stay, travel.rest),
    *(loot.take, loot.greed, travel.search, growth.trade, meddling.heal),
    *(loot.equip, loot.unequip, loot.use, meddling.play, combat.attack, growth.swap),
    travel.done,
)


class DungeonOfDorukan(Ruleset[Dungeon, Content]):
    name = "dungeon"
    title = "The Dungeon of Dorukan"
    blurb = "2 to 6 heroes of the Order of the Stick race for loot, Xykon and bragging rights"
    credit = (
        "The Order of the Stick Adventure Game is by Kevin Brusky and Rich Burlew (APE Games). "
        "This is an unofficial fan tool."
    )
    how_to_play = (
        "Explore, kill monsters and trade them for schticks, until you can enter the lair and kill Xykon.",
        "On your turn, move and fight: a d12 plus a schtick must beat the monster. /turn shows the odds.",
        "Then run from the collapse. Schticks, loot with your face, the kill and an early exit all score.",
    )
    sample_orders = "move down; fight; take"
    state_type = Dungeon
    steps = (
        SeekHelp,
        Muster,
        OpenWindow,
        Conclude,
        XykonSpendsMinion,
        OfferIllusion,
        Refresh,
        CheckSchtick,
        AwaitDefence,
        RollDice,
        SecondChance,
        PassTurn,
        Rummage,
        GiveHelp,
        SupplyMonster,
        PlayTrick,
        SendMonsters,
        ChooseUnflip,
        ChooseAgain,
        ChooseDefence,
        BuyHelp,
        Reroll,
        ChooseLoot,
        KeepSchtick,
        AcceptHealing,
    )
    options = settings.OPTIONS
    preset_kinds = settings.STANDING_ORDERS
    actions = tuple(map(timing.on_own_turn, _ACTIONS))

    def builtin_content(self) -> Content:
        return pack.starter_set()

    def read_pack(self, data: bytes, *, judge: bool = True) -> Content:
        return pack.read(data)

    def write_pack(self, content: Content) -> bytes:
        return pack.write(content)

    def on_pack(self, t: DungeonTable) -> None:
        pack.check_enough(t.content, layout.length(t).floors)

    def new_state(self) -> Dungeon:
        return Dungeon()

    def characters(self, g: DungeonGame) -> list[Option]:
        taken = [seat.character for seat in g.seats]
        return [
            Option(name, note=who.info, aliases=(who.full_name,))
            for name, who in CAST.items()
            if name not in taken
        ]

    def lobby(self, g: DungeonGame) -> Sequence[Piece]:
        return [
            text("Length: {}, with {} floors above the lair.", g.option("length"), layout.length(g).floors)
        ]

    def start(self, t: DungeonTable) -> None:
        setup.set_up(t)

    def turn_of(self, g: DungeonGame) -> list[SeatId]:
        return [g.state.active.seat] if g.started else []

    def settle(self, t: DungeonTable) -> None:
        turn, hero = t.state.turn, t.state.active
        if turn.stage in ("owed", "pressing") and not timing.monsters_here(t):
            turn.stage = "end"
        if turn.stage == "over" or not hero.in_reach or (turn.stage == "end" and not _may_have_more_to_do(t)):
            turns.finish(t)

    def only_optional_left(self, g: DungeonGame, seat: SeatId) -> bool:
        return g.state.turn.stage in ("pressing", "met", "end")

    def default_move(self, g: DungeonGame, seat: SeatId) -> Order:
        return policy.at_deadline(g, seat)

    def sensible(self, g: DungeonGame, seat: SeatId, luck: Stream) -> Order | None:
        return policy.next_move(g, seat, luck)

    def problems(self, g: DungeonGame) -> Iterable[str]:
        return soundness.problems(g)

    def audit(self, g: DungeonGame) -> Iterable[str]:
        return soundness.audit(g)

    def conceal(self, g: DungeonGame, viewer: SeatId | None) -> None:
        secrecy.conceal(g.state, viewer)

    def headline(self, g: DungeonGame) -> Text:
        return views.headline(g)

    def overview(self, g: DungeonGame, viewer: SeatId | None) -> Sequence[Piece]:
        return list(views.overview(g))

    def sheets(self, g: DungeonGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return [views.sheet(g, g.state.heroes[name]) for name in g.state.order]

    def turn_sequence(self, g: DungeonGame) -> Sequence[tuple[Piece, SeatId | None]]:
        return [(name, g.state.heroes[name].seat) for name in g.state.order]

    def panel(self, g: DungeonGame, seat: SeatId) -> Sequence[Piece]:
        return list(views.panel(g, g.state.played_by(seat)))

    def picture(self, g: DungeonGame, viewer: SeatId | None) -> Picture:
        return picture.draw(g)

    def topics(self, content: Content) -> Sequence[Topic]:
        return topics.topics(content)


def _may_have_more_to_do(g: DungeonGame) -> bool:
    """Any loot at all counts, or a turn that ended by itself would tell what the loot is not."""
    hero = g.state.active
    closing = (loot.no_take, travel.no_search, meddling.no_heal)
    return (
        bool(hero.loot)
        or belongings.xs(g, hero) >= RULES.price
        or not all(no(g, hero.seat) for no in closing)
    )

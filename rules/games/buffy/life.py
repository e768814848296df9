"""Harm, healing, death, arrival and changes of side."""

from rules.games.buffy import board, cast, hands, routes, seats
from rules.games.buffy.content import EVIL, GOOD, INVITATION, Side, deck_of
from rules.games.buffy.scenario import Cause, rules
from rules.games.buffy.state import INVITED, SIRED, UNDEAD, WOLF, BuffyGame, BuffyTable, Pawn
from rules.kit import Piece


def hurt(
    t: BuffyTable, pawn: Pawn, amount: int, why: Piece, cause: Cause = "other", by: Pawn | None = None
) -> int:
    """Gives the life that was really lost. `why` opens the line that reports it."""
    scenario, before, name = rules(t), pawn.life, cast.name(t, pawn)
    if not pawn.cell:
        return 0
    damage = scenario.damage(t, pawn, amount, cause, by)
    if not damage:
        t.log("**{}** {} cannot be harmed that way now.", why, name)
        return 0
    floor = int(scenario.unkillable(t, pawn))
    pawn.life = max(floor, before - damage)
    spared = ", and cannot be killed yet" if before - damage < floor else ""
    t.log("**{}** {} takes {} ({} → {}){}.", why, name, damage, before, pawn.life, spared)
    lost = before - pawn.life
    if lost:
        scenario.on_hurt(t, pawn, lost)
    if not pawn.life:
        kill(t, pawn)
    return lost


def heal(t: BuffyTable, pawn: Pawn, amount: int, why: Piece) -> None:
    before = pawn.life
    pawn.life = max(before, min(cast.profile(t, pawn).life, before + amount))
    if pawn.life > before:
        t.log("**{}** {} heals {} ({} → {}).", why, cast.name(t, pawn), pawn.life - before, before, pawn.life)


def kill(t: BuffyTable, pawn: Pawn, how: str = "dies") -> None:
    t.log("💀 **{} {}.**", cast.name(t, pawn), how)
    rules(t).on_destroyed(t, pawn)
    for card in list(pawn.cards):
        hands.discard(t, pawn, card)
    if INVITED in pawn.marks:
        t.state.decks[EVIL].discards.append(INVITATION)
    hands.lose_artifact(t, pawn)
    pawn.cell, pawn.life = "", 0
    if t.state.active and t.state.active.pawn == pawn.id:
        t.state.active.over = True
    pawn.marks = [mark for mark in pawn.marks if mark in (SIRED, UNDEAD)]


def rest(t: BuffyTable, pawn: Pawn) -> None:
    """The pawn next acts in the coming round."""
    if pawn.id not in t.state.rested:
        t.state.rested.append(pawn.id)


def change_side(t: BuffyTable, pawn: Pawn, side: Side) -> None:
    pawn.side = side
    seats.enlist(t, pawn)
    if side == GOOD and pawn.artifact:
        hands.show(t, pawn.artifact)
    rest(t, pawn)


def sire(t: BuffyTable, pawn: Pawn) -> None:
    t.log("🧛 **{} is sired**, and rises for Evil at full life.", cast.name(t, pawn))
    rules(t).on_destroyed(t, pawn)
    hands.discard_all(t, pawn, [card for card in pawn.cards if deck_of(card) != EVIL])
    if not cast.is_vampire(t, pawn) or UNDEAD in pawn.marks:
        pawn.mark(UNDEAD)
        pawn.mark(SIRED)
    change_side(t, pawn, EVIL)
    pawn.life = cast.profile(t, pawn).life


def restore_soul(t: BuffyTable, pawn: Pawn) -> None:
    t.log("✨ **{} has a soul again**, and joins Good.", cast.name(t, pawn))
    pawn.unmark(SIRED)
    change_side(t, pawn, GOOD)


def transform(t: BuffyTable, pawn: Pawn) -> None:
    before = cast.name(t, pawn)
    pawn.form = cast.profile(t, pawn).becomes
    pawn.life = cast.profile(t, pawn).life
    t.log("🔥 **{} becomes {}**, with {} life.", before, cast.name(t, pawn), pawn.life)


def become_wolf(t: BuffyTable, pawn: Pawn) -> None:
    hands.discard_all(t, pawn, pawn.cards)
    if not rules(t).keeps_as_wolf(pawn):
        hands.lose_artifact(t, pawn)
    pawn.mark(WOLF)


def is_wolf_now(g: BuffyGame, pawn: Pawn) -> bool:
    return cast.profile(g, pawn).kind == "werewolf" and rules(g).is_wolf_time(g, pawn)


def gateway(side: Side) -> str:
    return board.HELLMOUTH if side == EVIL else board.SCHOOL_HELP


def landing(g: BuffyGame, pawn: Pawn, cell: str) -> str:
    """Where an arrival aimed at `cell` would stand. Empty if it can stand nowhere."""
    return routes.nearest_free(g, cell, routes.unfit(g, pawn))


def place(t: BuffyTable, pawn: Pawn, cell: str) -> None:
    """Puts a pawn on the board at full life."""
    t.state.pawns[pawn.id] = pawn
    pawn.cell = cell
    if is_wolf_now(t, pawn):
        pawn.mark(WOLF)
    pawn.life = cast.profile(t, pawn).life


def arrive(t: BuffyTable, pawn: Pawn, cell: str, why: Piece, with_life: int = 0) -> None:
    """Brings a new pawn in, on or near `cell`. It first acts next round."""
    if not (cell := landing(t, pawn, cell)):
        return
    place(t, pawn, cell)
    pawn.life = with_life or pawn.life
    seats.enlist(t, pawn)
    rest(t, pawn)
    rules(t).on_arrive(t, pawn)
    name, where = cast.name(t, pawn), board.where(cell)
    t.log("**{}** {} appears for {} at {}, with {} life.", why, name, pawn.side, where, pawn.life)

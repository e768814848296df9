"""The actions that roll Majik: searching a corner, and casting."""

from collections.abc import Iterator, Sequence

from rules.games.buffy import board, cast, combat, hands, life, majik, spells
from rules.games.buffy.actions.shared import copies, declared, on_turn, unless, unless_moved
from rules.games.buffy.content import ARM, CARDS, EVIL, FLAME, GOOD
from rules.games.buffy.scenario import Spell, rules
from rules.games.buffy.seats import seats_of
from rules.games.buffy.state import WOLF, BuffyGame, BuffyTable, Pawn
from rules.kit import Args, Kind, Option, Param, SeatId, action, plural, text


def why_not_search(g: BuffyGame, pawn: Pawn) -> str | None:
    """Whatever the cell."""
    if WOLF in pawn.marks:
        return "A wolf cannot search."
    if pawn.artifact:
        return "A pawn holds one Artifact at most. Give or discard yours first."
    if not rules(g).may_search(g, pawn):
        return f"This scenario does not let {cast.name(g, pawn)} take an Artifact now."
    return None


def _no_search(g: BuffyGame, pawn: Pawn) -> str | None:
    if pawn.cell not in g.state.corners:
        return f"There is no Artifact here. {unless_moved(g, 'Move to a corner that has one.')}"
    return why_not_search(g, pawn)


def _boosts(g: BuffyGame, seat: SeatId, args: Args) -> Iterator[Option]:
    pawn = cast.active_pawn(g)
    spell = spells.castable(g, pawn)[args["spell"]] if "spell" in args else None
    need, dice = (
        spell.need if spell else 1,
        majik.size(majik.pool(g, pawn, bonus=spell.bonus if spell else 0)),
    )
    return copies(majik.boosts(g, pawn), lambda card: majik.describe_odds(dice + card.majik, need))


_CARDS = Param(
    "cards", "Bonus cards to spend", on_turn(_boosts), kind=Kind.MANY, required=False, names=hands.ALL_CARDS
)


@action(
    "search",
    "Roll Majik for the Artifact in this corner. This ends the pawn's turn",
    _CARDS,
    blocked_reason=unless(_no_search),
    note=lambda g, _: majik.describe_odds(majik.size(majik.pool(g, cast.active_pawn(g))), 1),
)
def search(t: BuffyTable, seat: SeatId, cards: Sequence[str] = ()) -> None:
    pawn = cast.active_pawn(t)
    cast.activation(t).over = True
    what = text("**Search** {}, in the {}", cast.name(t, pawn), board.area_name(pawn.cell))
    found, failures = majik.attempt(t, pawn, what, 1, declared(cards, majik.boosts(t, pawn)))
    if found:
        _unearth(t, pawn)
    rules(t).after_majik(t, pawn, failures)


def _unearth(t: BuffyTable, pawn: Pawn) -> None:
    artifact, name, scenario = t.state.corners.pop(pawn.cell), cast.name(t, pawn), rules(t)
    t.reveal("Artifact")
    hands.take_artifact(t, pawn, artifact)
    found = text("{} ({})", artifact, scenario.cards[artifact].text)
    if artifact in t.state.shown:
        t.log("**Artifact** {} finds {}.", name, found)
    else:
        t.log("**Artifact** {} takes it, face down.", name)
        t.tell(seats_of(t, EVIL), "{} finds {}.", name, found)
    scenario.on_gain(t, pawn, artifact, True)
    if artifact == ARM and pawn.side == GOOD and scenario.story_powers:
        roll = combat.roll_fight(t, 1, ARM)
        t.log("**Attack** The Arm grabs at {}: {}, {}.", name, roll, plural(combat.hits_in(roll), "hit"))
        if combat.hits_in(roll):
            life.hurt(t, pawn, combat.hits_in(roll), "Damage")


def _odds(g: BuffyGame, pawn: Pawn, spell: Spell) -> str:
    return majik.describe_odds(majik.size(majik.pool(g, pawn, bonus=spell.bonus)), spell.need)


def _spells(g: BuffyGame, seat: SeatId, args: Args) -> list[Option]:
    pawn = cast.active_pawn(g)
    return [
        Option(
            name,
            note=_odds(g, pawn, spell),
            aliases=CARDS[name].aliases if name in CARDS else (spell.short_name,),
        )
        for name, spell in spells.castable(g, pawn).items()
    ]


def _spell_names(g: BuffyGame) -> list[Option | str]:
    return [*(card for card in hands.ALL_CARDS if CARDS[card.value].spell), *rules(g).spell_names]


def _targets(g: BuffyGame, seat: SeatId, args: Args) -> Sequence[Option]:
    return spells.castable(g, cast.active_pawn(g))[args["spell"]].targets


_SPACES = [Option(str(count), plural(count, "space")) for count in range(1, CARDS["Moon Spell"].power + 1)]


def _target_names(g: BuffyGame) -> list[Option]:
    """In “cast Hex with Anya”, Anya is the card unless she is on the board."""
    bonus_cards = [card.name for card in CARDS.values() if card.majik and not g.state.alive(card.name)]
    names = [who for who in cast.EVERYONE if who.value not in bonus_cards] + _SPACES
    has_flame = g.state.active and FLAME in cast.active_pawn(g).cards
    return names + [Option(artifact) for artifact in g.state.shown if has_flame]


@action(
    "cast",
    "Cast a spell. Its card is spent either way, and this ends the pawn's turn",
    Param("spell", "Which spell", on_turn(_spells), names=_spell_names),
    Param("target", "On whom or what", on_turn(_targets), names=_target_names),
    _CARDS,
    blocked_reason=unless(
        lambda g, pawn: None if spells.castable(g, pawn) else "No spell of yours has a target from here."
    ),
    note=lambda g, seat: "; ".join(f"{spell.name} {spell.detail}" for spell in _spells(g, seat, {})),
)
def cast_(t: BuffyTable, seat: SeatId, spell: str, target: str, cards: Sequence[str] = ()) -> None:
    pawn = cast.active_pawn(t)
    chosen = declared(cards, majik.boosts(t, pawn))
    cast.activation(t).over = True
    spells.cast_spell(t, pawn, spells.castable(t, pawn)[spell], target, chosen)

"""The spells on the cards."""

from collections.abc import Callable, Iterator, Sequence

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, GOOD, Side
from rules.games.buffy.content.cards import CARDS, HELP, PULL, RESEARCH, Card
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Spell, scenario_of
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts, life, moon, pawns
from rules.games.buffy.rules.cards import artifacts, hands
from rules.games.buffy.rules.magic import majik
from rules.games.buffy.rules.movement import routes, walking
from rules.games.buffy.rules.questions import MinorChoice
from rules.games.buffy.rules.seats import seat_of
from rules.games.buffy.state import WOLF, Pawn
from rules.kit import Option, SeatId, Text, plural, text

TURNING_ANGEL = 2  # The successes needed when Angelus is called while Angel stands with Good.
RESEARCH_SPELLS = tuple(card.name for card in CARDS.values() if card.deck == RESEARCH and card.spell)


def _spell(card: Card, targets: Sequence[Option], effect: Callable[[BuffyMove, Pawn, str], None]) -> Spell:
    return Spell(card.name, card.spell, targets, effect, card.name)


def _with_life(g: BuffyGame, pawn: Pawn) -> Option:
    return pawns.as_option(g, pawn, f"{pawn.life} of {pawns.profile(g, pawn).life} life")


def _summon(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    side: Side = GOOD if card.deck == HELP else EVIL
    present = g.state.alive(card.summons)
    if present and side == EVIL and present.side == GOOD and pawns.profile(g, present).has_soul:
        return Spell(card.name, TURNING_ANGEL, [pawns.as_option(g, present)], _take_soul, card.name)

    newcomer = Pawn(card.summons, card.summons, side)
    cell = scenario_of(g).summons_cell(g, caster, newcomer)

    def effect(t: BuffyMove, caster: Pawn, target: str) -> None:
        life.arrive(t, Pawn(target, target, side), cell, "Summoned")

    possible = cell and pawns.stand_is_free(g, card.summons, side) and life.landing(g, newcomer, cell)
    return _spell(card, [pawns.as_option(g, newcomer)] if possible else [], effect)


def _take_soul(t: BuffyMove, caster: Pawn, target: str) -> None:
    pawn = t.state.pawns[target]
    t.log(
        "🧛 **{} loses his soul**, and joins Evil.",
        pawns.name(t, pawn),
        topic=EventTopic.SIDE_CHANGE,
        subject=pawn.id,
        outcome="failure",
        weight="major",
        beat="soulless",
        facts=facts.about(t, pawn),
    )
    life.change_side(t, pawn, EVIL)
    hands.drop_unslotted(t, pawn)


def _burn(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    def effect(t: BuffyMove, caster: Pawn, target: str) -> None:
        artifact = artifacts.release(t.state.pawns[target])
        artifacts.show(t, artifact)
        t.state.burnt_artifacts.append(artifact)
        t.log(
            "🔥 **{} is destroyed.**",
            artifact,
            topic=EventTopic.ARTIFACT_BURNT,
            subject=artifact,
            weight="major",
            facts=facts.about(t, caster, artifact=facts.card(artifact)),
        )

    holders = [pawn for pawn in (caster, *pawns.allies_beside(g, caster)) if pawn.artifact]
    targets = [
        Option(pawn.id, f"{pawn.artifact}, held by {pawns.name(g, pawn)}", aliases=(pawn.artifact,))
        for pawn in holders
        if scenario_of(g).may_burn(pawn)
    ]
    return _spell(card, targets, effect)


def may_soul(g: BuffyGame, pawn: Pawn) -> bool:
    return pawn.side == EVIL and scenario_of(g).may_soul(g, pawn, pawns.profile(g, pawn))


def _soul(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    targets = [pawns.as_option(g, pawn) for pawn in pawns.beside(g, caster) if may_soul(g, pawn)]
    return _spell(card, targets, lambda t, _, target: life.restore_soul(t, t.state.pawns[target]))


def _pull_cells(g: BuffyGame, caster: Pawn, pawn: Pawn) -> list[str]:
    taken, unfit_cells = [other.cell for other in pawns.visible(g, caster.side)], routes.unfit_cells(g, pawn)
    return [cell for cell in board.ADJACENT[caster.cell] if cell not in taken and cell not in unfit_cells]


def _pull(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    def effect(t: BuffyMove, caster: Pawn, target: str) -> None:
        t.ask(seat_of(t, caster), ChoosePull(caster.id, target))

    foes = [pawn for pawn in g.state.living(EVIL) if pawn is not caster and _pull_cells(g, caster, pawn)]
    return _spell(card, [_with_life(g, pawn) for pawn in foes], effect)


class ChoosePull(MinorChoice, tag="ChoosePull"):
    if_none = "Nowhere"

    caster: str
    pawn: str

    def prompt(self, g: BuffyGame, seat: SeatId) -> Text:
        return text("Where does {} land?", pawns.name(g, g.state.pawns[self.pawn]))

    def choices(self, g: BuffyGame, seat: SeatId) -> list[Option]:
        caster, pawn = g.state.alive(self.caster), g.state.alive(self.pawn)
        cells = _pull_cells(g, caster, pawn) if caster and pawn else []
        return [Option(cell, board.where(cell)) for cell in cells]

    def on_pick(self, t: BuffyMove, seat: SeatId, choice: str) -> None:
        walking.put(t, t.state.pawns[self.pawn], choice, PULL)


def _heal(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    hurt = [pawn for pawn in pawns.allies_beside(g, caster) if pawn.life < pawns.profile(g, pawn).life]
    return _spell(
        card,
        [_with_life(g, pawn) for pawn in hurt],
        lambda t, _, target: life.heal(t, t.state.pawns[target], card.power, card.name),
    )


def _moon(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    targets = [
        Option(str(spaces), plural(spaces, "space"), f"to {moon.title(moon.ahead(g, spaces))}")
        for spaces in range(1, card.power + 1)
    ]
    return _spell(card, targets, lambda t, caster, spaces: t.then(moon.AdvanceMoon(int(spaces), caster.side)))


def _hex(g: BuffyGame, caster: Pawn, card: Card) -> Spell:
    def effect(t: BuffyMove, caster: Pawn, target: str) -> None:
        life.hurt(t, t.state.pawns[target], card.power, card.name, by=caster)

    return _spell(card, [_with_life(g, pawn) for pawn in g.state.living(GOOD)], effect)


_KINDS = {
    "summon": _summon,
    "burn": _burn,
    "soul": _soul,
    "pull": _pull,
    "heal": _heal,
    "moon": _moon,
    "hex": _hex,
}


def _all(g: BuffyGame, pawn: Pawn) -> Iterator[Spell]:
    yield from scenario_of(g).spells(g, pawn)
    for card in hands.playable(g, pawn):
        if card.spell and (card.deck != EVIL or pawn.side == EVIL):
            yield _KINDS[card.effect](g, pawn, card)


def castable(g: BuffyGame, pawn: Pawn) -> dict[str, Spell]:
    if WOLF in pawn.marks:
        return {}
    return {spell.option_value: spell for spell in _all(g, pawn) if spell.targets}


def cast_spell(t: BuffyMove, pawn: Pawn, spell: Spell, target: str, declared: Sequence[Card]) -> None:
    aimed = next(option for option in spell.targets if option.value == target)
    if spell.card:
        hands.discard(t, pawn, spell.card)
    what = text("**Spell** {} casts {} → {}", pawns.name(t, pawn), spell.option_value, aimed.name)
    told = {"spell": facts.card(spell.name), "aim": aimed.name}
    worked, failures = majik.attempt(t, pawn, EventTopic.SPELL, what, told, spell.need, declared, spell.bonus)
    if worked:
        spell.effect(t, pawn, target)
    elif spell.failure:
        spell.failure(t, pawn)
    scenario_of(t).after_majik(t, pawn, failures)

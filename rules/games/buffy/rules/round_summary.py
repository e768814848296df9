"""What a round changed, in plain words."""

from collections.abc import Iterator

from rules.games.buffy.hooks import BuffyGame
from rules.games.buffy.rules import facts
from rules.kit import Text, join, series, text


def lines(g: BuffyGame) -> list[Text]:
    return list(_changes(g)) or [text("🕯️ No pawn is the worse for this round.")]


def _changes(g: BuffyGame) -> Iterator[Text]:
    dead, turned, arrived, hurt, healed = [], [], [], [], []
    for pawn in g.state.pawns.values():
        name, before = facts.name(g, pawn), g.state.opening_life.get(pawn.id, 0)
        if pawn.cell and pawn.id in g.state.changed_sides:
            turned.append(f"{name}, now {pawn.side}")
        if before and not pawn.cell:
            dead.append(name)
        elif pawn.cell and not before:
            arrived.append(f"{name} for {pawn.side}")
        elif pawn.life < before:
            hurt.append(f"{name} {before} → {pawn.life}")
        elif pawn.life > before:
            healed.append(f"{name} {before} → {pawn.life}")
    if dead:
        yield text("💀 **Dead:** {}", series(dead))
    if turned:
        yield text("🎭 **Changed sides:** {}", join(turned, "; "))
    if arrived:
        yield text("🚪 **Arrived:** {}", series(arrived))
    if hurt:
        yield text("🩸 **Lost life:** {}", join(hurt))
    if healed:
        yield text("💚 **Gained life:** {}", join(healed))

"""Picking up loot, and the traps that are mixed into it."""

from rules.games.dungeon import belongings
from rules.games.dungeon.cards import TRAP_EFFECTS, Trap
from rules.games.dungeon.printed import DIE
from rules.games.dungeon.state import DungeonGame, DungeonTable, Hero
from rules.kit import text


def evasion(g: DungeonGame, hero: Hero) -> int:
    gear = [g.content.loot[key] for key in hero.equipped]
    return hero.power("evade") + sum(card.amount for card in gear if card.effect == "evade")


def pick_up(t: DungeonTable, hero: Hero, key: str) -> None:
    """The card has already left the pile."""
    t.reveal("pile")
    if not (trap := t.content.traps.get(key)):
        belongings.receive(t, hero, key)
        return
    t.state.loot_deck.discards.append(key)
    t.log("**Trap** {}: {}.", trap.name, TRAP_EFFECTS[trap.effect].format(trap.amount))
    nearby = [other for other in t.state.others_on_floor(hero) if other.room == hero.room]
    for victim in [hero, *nearby] if trap.effect == "wound everyone" else [hero]:
        if not _evades(t, victim, trap):
            _spring(t, victim, trap)


def _evades(t: DungeonTable, hero: Hero, trap: Trap) -> bool:
    roll, bonus = t.roll("evade", "Evade", 1, DIE, by=hero.seat, subject=hero.name), evasion(t, hero)
    total = roll.total + bonus
    working = text("{} + {} Evade bonus = {}", roll, bonus, total) if bonus else roll
    outcome = "safe" if total >= trap.evade else "caught"
    t.log("**Evade** {}: {}, needing {}: {}.", hero.name, working, trap.evade, outcome)
    return total >= trap.evade


def _spring(t: DungeonTable, hero: Hero, trap: Trap) -> None:
    if trap.effect == "lose loot":
        belongings.discard_loot(t, hero, trap.amount, "Trap")
    elif trap.effect == "lose cards":
        belongings.discard_cards(t, hero, trap.amount, "Trap")
    elif trap.effect == "miss turn":
        hero.misses = "trapped"
    elif trap.effect == "bar schtick":
        if names := [name for name in hero.schticks if name not in hero.barred_next]:
            hero.barred_next.append(t.pick(names, "trap"))
            t.log("**Trap** {} is barred on {}'s next turn.", hero.barred_next[-1], hero.name)
    else:
        belongings.wound(t, hero, trap.amount)
        if t.state.turn.stage == "start":
            t.interrupt(hero.seat, "a trap has wounded you.")

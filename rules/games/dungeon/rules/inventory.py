"""Moving loot and battle cards about, and the wounds that make a hero drop them."""

from collections.abc import Iterable

from rules.games.dungeon import settings
from rules.games.dungeon.content import card_text, looks
from rules.games.dungeon.content.printed import RULES, TRICKS
from rules.games.dungeon.keys import DrawKey, EventTopic
from rules.games.dungeon.rules import wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonMove, Hero, Room
from rules.kit import plural


def faces(g: DungeonGame, name: str, cards: Iterable[str]) -> int:
    return sum(g.content.loot[key].faces_for(name) for key in cards)


def xs(g: DungeonGame, hero: Hero) -> int:
    return sum(g.content.monsters[key].xs for key in hero.kills)


def cheapest_first(g: DungeonGame, hero: Hero) -> list[str]:
    loot = g.content.loot
    hidden = sorted(hero.stash, key=lambda key: (loot[key].faces_for(hero.name), bool(loot[key].effect)))
    return hidden + hero.equipped


def give_up(hero: Hero, key: str) -> str:
    (hero.stash if key in hero.stash else hero.equipped).remove(key)
    return key


def lose_at_random(t: DungeonMove, hero: Hero) -> str | None:
    """Hidden cards go first."""
    if not hero.loot:
        return None
    key = give_up(hero, t.pick(hero.stash or hero.equipped, DrawKey.LOOT_OF.for_hero(hero.name)))
    t.tell(
        hero.seat,
        "You lose {}.",
        t.content.name(key),
        topic=EventTopic.LOOT_LOST,
        subject=hero.name,
        outcome="failure",
    )
    return key


def receive(t: DungeonMove, hero: Hero, key: str) -> None:
    hero.stash.append(key)
    t.tell(
        hero.seat,
        "You get {} ({}).",
        t.content.name(key),
        card_text.loot_rules(t.content.loot[key]),
        topic=EventTopic.LOOT_GAINED,
        subject=hero.name,
        outcome="success",
    )


def steal(t: DungeonMove, thief: Hero, victim: Hero) -> None:
    if key := lose_at_random(t, victim):
        receive(t, thief, key)
        t.log(
            "**Theft** {} takes 1 loot from {}.",
            thief.name,
            victim.name,
            topic=EventTopic.THEFT,
            subject=thief.name,
            outcome="success",
            facts={"who": thief.name, "rival": victim.name},
        )


def discard_loot(t: DungeonMove, hero: Hero, count: int, cause: str) -> None:
    lost = [key for _ in range(count) if (key := lose_at_random(t, hero))]
    t.state.loot_deck.discards += lost
    if lost:
        t.log(
            "**{}** {} discards {} loot.",
            cause,
            hero.name,
            len(lost),
            topic=EventTopic.LOOT_LOST,
            subject=hero.name,
            outcome="failure",
            weight="routine",
            facts={"who": hero.name, "cause": cause, "count": len(lost)},
        )


def discard_cards(t: DungeonMove, hero: Hero, count: int, cause: str) -> None:
    lost = []
    for _ in range(min(count, len(hero.hand))):
        lost.append(t.pick(hero.hand, DrawKey.HAND_OF.for_hero(hero.name)))
        hero.hand.remove(lost[-1])
    t.state.battle_deck.discards += lost
    if lost:
        t.log(
            "**{}** {} discards {}.",
            cause,
            hero.name,
            plural(len(lost), "battle card"),
            topic=EventTopic.HAND,
            subject=hero.name,
            outcome="failure",
            weight="routine",
            facts={"who": hero.name, "cause": cause, "cards": plural(len(lost), "battle card")},
        )
        t.tell(
            hero.seat,
            "You discard {}.",
            wording.card_names(t, lost),
            topic=EventTopic.HAND,
            subject=hero.name,
            outcome="failure",
        )


def draw_safe_loot(t: DungeonMove) -> str | None:
    """A card for a stash. Traps on the way are discarded."""
    deck = t.state.loot_deck
    if not any(key in t.content.loot for key in (*deck.cards, *deck.discards)):
        return None
    while (key := t.draw(deck, DrawKey.LOOT_DECK)) and key in t.content.traps:
        deck.discards.append(key)
    return key


def drop_new_loot(t: DungeonMove, room: Room, count: int) -> int:
    drawn = [key for _ in range(count) if (key := t.draw(t.state.loot_deck, DrawKey.LOOT_DECK))]
    room.pile += drawn
    return len(drawn)


def draw_hand(t: DungeonMove, hero: Hero) -> None:
    t.state.battle_deck.discards += hero.hand
    hero.hand = [key for _ in range(RULES.hand) if (key := t.draw(t.state.battle_deck, DrawKey.BATTLE_DECK))]


def offer_arming(t: DungeonMove, hero: Hero) -> None:
    for name in dict.fromkeys(hero.hand):
        if name in TRICKS and TRICKS[name].window != "start":
            t.tell(
                hero.seat,
                "You draw **{}**: {}. Arm it under Standing orders, as {}.",
                *(name, card_text.trick_rules(name), settings.arming_preset(name)),
                topic=EventTopic.HAND,
                subject=hero.name,
                weight="routine",
            )


def drop_while_fleeing(t: DungeonMove, hero: Hero) -> bool:
    key = hero.room != ENTRANCE and lose_at_random(t, hero)
    if key:
        t.state.rooms[hero.room].pile.append(key)
    return bool(key)


def heal(hero: Hero, amount: int) -> str:
    before, hero.hp = hero.hp, min(RULES.hp, hero.hp + amount)
    return f"Hp {before} → {hero.hp}"


def wound(t: DungeonMove, hero: Hero, wounds: int, cause: str = "Wound", *, foe: str = "") -> None:
    """With no monster as its `foe`, an earlier event has told how it came about."""
    if hero.fleeing:
        return
    before, hero.hp = hero.hp, max(0, hero.hp - wounds)
    t.log(
        "**{}** {}: Hp {} → {}.",
        cause,
        hero.name,
        before,
        hero.hp,
        topic=EventTopic.WOUND,
        subject=hero.name,
        outcome="failure",
        weight="normal" if foe else "routine",
        beat="monster" if foe else "",
        facts={"who": hero.name, "cause": cause, **looks.foe_facts(foe), "before": before, "hp": hero.hp},
    )
    if hero.hp:
        return
    hero.fleeing, hero.resting = True, False
    dropped = "drops 1 loot and " if drop_while_fleeing(t, hero) else ""
    t.log(
        "**Flees** {} {}runs for the Entrance.",
        hero.name,
        dropped,
        topic=EventTopic.FLIGHT,
        subject=hero.name,
        outcome="failure",
        weight="major",
        facts={"who": hero.name, "drop": dropped},
    )
    if hero is t.state.active:
        t.state.turn.stage = "over"

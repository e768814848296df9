"""Gaining schticks: the two trade-ins, and Roy's choice of starters."""

from collections.abc import Callable, Iterator, Sequence

from rules.games.dungeon import belongings, stacks, wording
from rules.games.dungeon.actions import loot, timing
from rules.games.dungeon.printed import CAST, RULES, SCHTICKS
from rules.games.dungeon.state import DungeonGame, DungeonTable, Hero
from rules.kit import Args, Ask, Kind, Option, Param, SeatId, Text, action, plural, text

XS, LOOT = "Xs", "loot"


def _cheapest(cards: Sequence[str], value: Callable[[str], int], owed: int) -> list[str]:
    """Cards that pay what is owed with the least left over, preferring those listed first."""
    ways: dict[int, list[str]] = {0: []}
    for key in cards:
        for paid, way in list(ways.items()):
            if paid < owed:
                ways.setdefault(paid + value(key), [*way, key])
    return ways[min(paid for paid in ways if paid >= owed)]


def loot_price(g: DungeonGame, hero: Hero, first: Sequence[str] = ()) -> list[str]:
    def value(key: str) -> int:
        return g.content.loot[key].faces_for(hero.name)

    left, paid = belongings.cheapest_first(g, hero), list[str]()
    for key in first:
        if key in left and sum(map(value, paid)) < RULES.price:
            left.remove(key)
            paid.append(key)
    left.sort(key=lambda key: bool(g.content.loot[key].effect))
    return paid + _cheapest(left, value, RULES.price - sum(map(value, paid)))


def _kill_price(g: DungeonGame, hero: Hero) -> list[str]:
    return _cheapest(hero.kills, lambda key: g.content.monsters[key].xs, RULES.price)


def currencies(g: DungeonGame) -> list[str]:
    hero = g.state.active
    has = {XS: belongings.xs(g, hero), LOOT: belongings.faces(g, hero.name, hero.loot)}
    return [name for name, amount in has.items() if amount >= RULES.price and hero.deck]


def _currency_options(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for name in currencies(g):
        price = (_kill_price if name == XS else loot_price)(g, g.state.active)
        yield Option(name, note=wording.card_names(g, price), aliases=("X", "monsters") * (name == XS))


def _spendable(g: DungeonGame, seat: SeatId, args: Args) -> Iterator[Option]:
    hero = g.state.active
    own = [key for key in hero.loot if g.content.loot[key].faces_for(hero.name)]
    return loot.loot_options(g, own if args.get("payment", LOOT) == LOOT else ())


def _no_trade(g: DungeonGame, seat: SeatId) -> str | None:
    hero = g.state.active
    if not hero.deck:
        return "You have every one of your schticks."
    if currencies(g):
        return timing.at_start_or_end(g)
    return (
        f"A schtick costs {RULES.price} Xs, or {RULES.price} of your own faces in loot. "
        f"You have {belongings.xs(g, hero)} and {belongings.faces(g, hero.name, hero.loot)}."
    )


@action(
    "trade",
    "Pay 3 Xs, or 3 of your own faces in loot, for a new schtick",
    Param("payment", "What you pay with", _currency_options, names=(XS, LOOT)),
    Param("cards", "Loot to spend first", _spendable, kind=Kind.MANY, required=False, names=loot.loot_names),
    blocked_reason=_no_trade,
    label="Trade for a schtick",
)
def trade(t: DungeonTable, seat: SeatId, payment: str, cards: Sequence[str] = ()) -> None:
    timing.stop_fighting(t)
    hero = t.state.active
    if payment == XS:
        for key in (price := _kill_price(t, hero)):
            hero.kills.remove(key)
            stacks.discard(t, key)
        paid = sum(t.content.monsters[key].xs for key in price)
        t.log("**Trade** Pays {} for a schtick.", plural(paid, "X"))
    else:
        price = loot_price(t, hero, cards)
        t.state.loot_deck.discards += [belongings.give_up(hero, key) for key in price]
        # The cards are picked from the whole stash, so naming them would tell what the rest is not.
        t.log("**Trade** Pays {} loot for a schtick.", len(price))
        t.tell(seat, "You pay {}.", wording.card_names(t, price))
    t.reveal("schticks")
    hero.drawn, hero.deck = hero.deck[-RULES.schticks_seen :], hero.deck[: -RULES.schticks_seen]
    t.ask(seat, KeepSchtick())


class KeepSchtick(Ask, tag="KeepSchtick"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Which schtick do you keep? The others go under your deck.")

    def options(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        hero = g.state.played_by(seat)
        for name in dict.fromkeys(hero.drawn):
            yield Option(name, note=_what_it_gives(hero, name))

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [(seat, name)] = answers.items()
        hero = t.state.played_by(seat)
        t.log("**Gains** {}: {}", wording.schtick_title(SCHTICKS[name]), _what_it_gives(hero, name))
        hero.drawn.remove(name)
        hero.schticks[name] = hero.schticks.get(name, 0) + 1
        hero.deck, hero.drawn = hero.drawn + hero.deck, []
        t.state.news.schticks += 1


def _what_it_gives(hero: Hero, name: str) -> str:
    card = SCHTICKS[name]
    return f"a boost, {wording.boost_effect(card)}" if name in hero.schticks else wording.schtick_effect(card)


def _spare(hero: Hero) -> str:
    return next((name for name in CAST[hero.name].picks_from if name not in hero.schticks), "")


def _no_swap(g: DungeonGame, seat: SeatId) -> str | None:
    hero = g.state.active
    if g.round > 1 or not _spare(hero) or hero.schtick_cards > len(CAST[hero.name].starters):
        return "Only Roy chooses his starting schticks, as his first turn starts."
    return timing.only_at_start(g)


def _swappable(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for name in CAST[g.state.active.name].picks_from:
        if name in g.state.active.schticks:
            yield Option(name, note=wording.schtick_effect(SCHTICKS[name]))


def _swap_note(g: DungeonGame, seat: SeatId) -> str:
    spare = _spare(g.state.active)
    return f"for {spare}: {wording.schtick_effect(SCHTICKS[spare])}"


@action(
    "swap",
    "Roy, on his first turn: change a starting schtick for the one left out",
    Param("schtick", "The one to put back in your deck", _swappable, names=CAST["Roy"].picks_from),
    blocked_reason=_no_swap,
    note=_swap_note,
    label="Swap a starter",
)
def swap(t: DungeonTable, seat: SeatId, schtick: str) -> None:
    hero, spare = t.state.active, _spare(t.state.active)
    hero.schticks = {spare if name == schtick else name: 1 for name in hero.schticks}
    hero.deck[hero.deck.index(spare)] = schtick
    t.shuffle(hero.deck, hero.name)
    t.log("**Swap** Starts with {}, not {}.", spare, schtick)

"""`/table give`: things and coins change hands."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.games.open_table.actions import decks
from rules.games.open_table.keys import DrawKey
from rules.games.open_table.rules import parsing
from rules.games.open_table.rules.cast import facts, params, people
from rules.games.open_table.rules.sheet import fields, lists
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.upkeep.belongings import coins, things
from rules.games.open_table.upkeep.belongings.passing import Gift, worded
from rules.games.open_table.upkeep.belongings.things import Thing
from rules.games.open_table.upkeep.keys import EventTopic
from rules.kit import (
    GM,
    Args,
    Kind,
    Option,
    Param,
    Piece,
    Refusal,
    SeatId,
    UserText,
    action,
    closest,
    find,
    join,
    listing,
    quote,
    text,
    typed,
)

LONGEST_ITEM = 100
MOST = 999_999_999


def _items(g: TabletopGame, seat: SeatId, args: Args) -> Iterator[Option]:
    if not _takers(g, seat):
        return
    held, seen = g.state.sheet(seat).fields, set()
    for thing in things.carried(held):
        if thing.count > 0 and len(thing.name) <= LONGEST_ITEM and thing.name.casefold() not in seen:
            seen.add(thing.name.casefold())
            yield Option(thing.name, note=f"You have {thing.count}")
    for purse in coins.purses(held):
        if purse.amount > 0 and purse.coin not in seen:
            seen.add(purse.coin)
            yield Option(purse.coin, coins.NAMES[purse.coin], f"You have {purse.amount}")
    if seat == GM and "gp" not in seen:
        yield Option("gp", "Gold", "A GM gives anything, from nowhere")


def _any_words(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str:
    """Whose it is comes later, so the words are judged then."""
    return words if isinstance(words, UserText) else UserText(words)


def _takers(g: TabletopGame, seat: SeatId) -> list[Character]:
    others = [sheet for sheet in people.cast(g, seat) if sheet.id != seat and not sheet.hidden]
    return [*others, g.state.sheet(GM)] if g.has_gm and seat != GM else others


def _taker_options(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    if "item" in args and _cards_meant(g, seat, args["item"]):
        return decks.give.params[1].legal(g, seat, {})
    return list(people.options(_takers(g, seat), seat, groups=False))


def _to_self(g: TabletopGame, seat: SeatId, args: Args, name: str) -> str | None:
    """From a companion, or for a seated GM from anyone."""
    params.refuse_absent(g, seat, name)
    return "me" if name.casefold() in ("me", g.state.sheet(seat).name.casefold()) else None


def _giver_options(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    sheets = people.editable(g, seat)
    options = people.options(sheets, seat, groups=False)
    if "item" not in args:
        return list(options)
    name = things.singular(_name_and_count(args["item"])[0])
    coin = coins.kind_of(name)

    def has_it(sheet: Character) -> bool:
        held = people.readable(seat, sheet)
        if coin:
            return any(purse.coin == coin and purse.amount > 0 for purse in coins.purses(held))
        return any(things.singular(t.name) == name and t.count > 0 for t in things.carried(held))

    return [o for o, s in zip(options, sheets, strict=True) if o.value != args.get("to") and has_it(s)]


def _any_giver(g: TabletopGame, seat: SeatId, args: Args, name: str) -> str | None:
    found = closest(name, list(people.options(people.editable(g, seat), seat, groups=False)))[1]
    if not found and not g.is_gm(seat) and closest(name, list(people.options(people.cast(g, seat), seat)))[1]:
        raise Refusal("Only a GM gives from a sheet that is not their own. Ask them for it.")
    return found[0].value if len(found) == 1 else None


def _cards_meant(g: TabletopGame, seat: SeatId, words: str) -> list[str]:
    """`give QH to Bo` passed cards before things could be given, and still does."""
    if not g.state.sheet(seat).hand:
        return []
    name = _name_and_count(words)[0].casefold()
    held = g.state.sheet(seat).fields
    hand = decks.CARD.legal(g, seat, {})
    is_thing = coins.kind_of(name) or any(thing.name.casefold() == name for thing in things.carried(held))
    is_card = words.casefold().startswith("card:") or any(o.name.casefold() == name for o in hand)
    if is_thing and not is_card:
        return []
    words = re.sub(r"(?i)^card[: ] ?", "", words)
    with suppress(Refusal):
        names = typed.split_names(words, lambda part: any(o.name.casefold() == part.casefold() for o in hand))
        return [find(each, hand, "card") for each in names]
    return []


def _name_and_count(words: str) -> tuple[str, int | None]:
    words = re.sub(r"(?i)^(?:an?|the|my|one) (?=\S)", "", typed.tidy(words))
    found = re.fullmatch(r"([0-9][0-9,]{0,10}) ?(\D+)", words)
    if found and coins.kind_of(found[2]):
        return found[2], int(found[1].replace(",", ""))
    return lists.counted(words)


def _find(seat: SeatId, giver: Character, words: str) -> tuple[list[Thing], int | None]:
    """Every heap of the thing, and the count that the words give. A number may be part of its name."""
    held = list(things.carried(people.readable(seat, giver), any_list=True))
    held = [thing for thing in held if thing.kept_as != "line"] + [t for t in held if t.kept_as == "line"]
    readings = [(typed.tidy(words), None), _name_and_count(words)]
    if trailing := re.fullmatch(r"(.+) ([0-9]{1,9})", typed.tidy(words)):
        readings.append((trailing[1], int(trailing[2])))
    for name, count in readings:
        same = [thing for thing in held if thing.name.casefold() == name.casefold()]
        same = same or [thing for thing in held if things.singular(thing.name) == things.singular(name)]
        if same:
            return [thing for thing in same if thing.kept_as != "line"] or same[:1], count
    name, count = readings[1]
    if seat == GM and giver.id == GM:
        return [], count  # A near miss is a new thing.
    options = [Option(each) for each in dict.fromkeys(thing.name for thing in held)]
    near = closest(name, options)[1] or closest(things.singular(name), options)[1]
    if len(near) == 1:
        return _find(seat, giver, near[0].value)[0], count
    if near:
        raise Refusal(f"{quote(name)} could mean {listing(near)}. Say which.")
    bagged = [Option(thing.name[:40]) for thing in things.carried(people.readable(seat, giver))]
    hint = f"Choose from {listing(bagged)}." if bagged else "/table sheet set Gear + rope adds a thing."
    raise Refusal(f"{giver.name} has no {quote(name)}. {hint}")


def _how_many(in_words: int | None, count: int | None) -> int:
    if None not in (in_words, count) and in_words != count:
        raise Refusal(f"The item says {in_words}, and count says {count}. Give the number once.")
    if in_words is not None and not 0 < in_words <= MOST:
        raise Refusal(f"Give from 1 to {MOST:,}.")
    return in_words or count or 1


@action(
    "give",
    "Pass things or coins",
    Param("item", "Such as rope or 15 gp", _items, free_form=True, parse=_any_words),
    Param("to", "Who gets it", _taker_options, free_form=True, parse=_to_self),
    Param("count", "How many", kind=Kind.NUMBER, required=False, low=1, high=MOST),
    Param(
        "who", "Who gives", _giver_options, required=False, free_form=True, parse=_any_giver, in_panel=False
    ),
    label="Give something",
    aliases=("pay",),
    anytime=True,
    seatless=True,
)
def give(t: TabletopMove, seat: SeatId, item: str, to: str, count: int | None = None, who: str = "") -> None:
    if not who and to != "me" and (cards := _cards_meant(t, seat, item)):
        decks.give.effect(t, seat, cards, to)
        return
    item = parsing.name_of(item, LONGEST_ITEM)
    [giver] = people.own_unless(t, seat, [who] if who else [])
    [taker] = [t.state.sheet(seat)] if to == "me" else people.picked(_takers(t, seat), [to])
    if giver is taker:
        raise Refusal(f"{giver.name} would be giving it to themselves. Name someone else in to.")
    t.spend(
        sum(len(field.items) + 1 for field in (*people.readable(seat, giver), *people.readable(seat, taker)))
        // 5
    )
    gift, (name, number) = Gift(t, seat, giver, taker), _name_and_count(item)
    if (trailing := re.fullmatch(r"(.+) ([0-9]{1,9})", name)) and coins.kind_of(trailing[1]):
        name, number = trailing[1], int(trailing[2])
    thing: Piece
    if coin := coins.kind_of(name):
        thing = f"{(count := _how_many(number, count))} {coin}"
        held = sum(purse.amount for purse in coins.purses(giver.fields) if purse.coin == coin)
        gift.pay(coin, count, from_nowhere=giver.id == GM and held < count)
    else:
        found, number = _find(seat, giver, item)
        thing = worded(found[0].name if found else UserText(name), count := _how_many(number, count))
        if found and (giver.id != GM or count <= sum(each.count for each in found)):
            gift.hand_over(found, count)
        else:
            gift.receive(UserText(name), count)
    for sheet in (giver, taker):
        fields.check_size(sheet.fields)
    _announce(gift, thing)


def _announce(gift: Gift, thing: Piece) -> None:
    t, taker = gift.t, gift.taker
    giver = t.state.sheet(GM) if gift.giver.hidden else gift.giver
    if gift.is_secret:
        readers = list(dict.fromkeys([gift.seat, giver.keeper, taker.keeper]))
        t.tell(readers, "**{}** gives {} to {}.", giver.name, thing, taker.name, topic=EventTopic.GIFT)
        thing = "something"
    elif not gift.details:
        t.reveal(DrawKey.FIELD)  # It may have come out of a private list.
    detail = text("{}", join(gift.details, " · ")) if gift.details else text("")
    t.log(
        "**{}** gives {} to {}. {}",
        giver.name,
        thing,
        taker.name,
        detail,
        topic=EventTopic.GIFT,
        subject=giver.id,
        facts=facts.of_sheet(giver) | {"thing": thing, "to": taker.name, "detail": detail},
    )
    if gift.remarks:
        t.notice(gift.seat, "Also, {}.", join(dict.fromkeys(gift.remarks), "; "))

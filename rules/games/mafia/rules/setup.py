"""The lobby's set-up, and the deal."""

from rules.games.mafia.content import theme_of
from rules.games.mafia.keys import NOBODY, Chat, DrawKey, EventTopic
from rules.games.mafia.rules import chats, role_list, wording
from rules.games.mafia.state import MafiaGame, MafiaMove, Player
from rules.kit import GM, Piece, Refusal, Seat, Text, Weight, join, text

HUNCHES = range(1 << 30)
_FLIPS = {
    "role": "The dead show their roles",
    "side": "The dead show only their sides",
    "none": "The dead show nothing",
}
_DEADLINES = {
    "plurality": "At the deadline, whoever leads the vote goes",
    "majority": "Without a majority, nobody goes",
}
_LISTED = "The GM deals the roles in joining order, not at random"
_MODERATORS = "Teams and the dead get private threads, which this server's moderators can read"


def check_name(seat: Seat) -> None:
    if seat.character.casefold() == NOBODY:
        raise Refusal(
            "A vote for “nobody” spares everyone, so no player can have that name. Give /game join another."
        )


def lobby(g: MafiaGame) -> list[Piece]:
    lines: list[Piece] = [text("{}.", _LISTED)] if g.option("deal") == "listed" else []
    if g.option("setup") == "closed":
        return [text("**Roles** A closed set-up, known only to a GM with no seat."), *lines]
    players = max(len(g.seats), role_list.MIN_PLAYERS)
    cards = role_list.named(g.option("roles"), players)
    shown = role_list.write(role_list.published(role_list.filled(cards, players)), theme_of(g), ", ")
    lines.insert(0, text("**Roles for {}** {}", max(players, len(cards)), shown))
    problem = role_list.why_unplayable(cards, players) if len(g.seats) >= role_list.MIN_PLAYERS else ""
    return [*lines, *filter(None, [problem])]


def _check_options(t: MafiaMove) -> None:
    for name, value in (("setup", "closed"), ("deal", "listed")):
        if t.option(name) == value and not t.has_gm:
            raise Refusal(
                f"{name}={value} needs a GM with no seat, since that GM knows what the players must not. "
                "Give up your seat with /game leave, or change the option."
            )
    if t.option("deal") == "listed" and t.option("roles") == role_list.PRESET:
        raise Refusal(
            "deal=listed needs your own list, as in roles=Cop + Goon: anyone can look up a preset's order."
        )


def start(t: MafiaMove) -> None:
    _check_options(t)
    named = role_list.named(t.option("roles"), len(t.seats))
    if reason := role_list.why_unplayable(named, len(t.seats)):
        raise Refusal(reason)
    cards = role_list.filled(named, len(t.seats))
    t.state.cards = role_list.published(cards)
    if t.option("deal") != "listed":
        t.shuffle(cards, DrawKey.ROLES)
    for seat, card in zip(t.seats, cards, strict=True):
        t.state.players[seat.id] = Player(card.role, card.shots, hunch=t.pick(HUNCHES, DrawKey.HUNCH))
    _announce(t)
    for seat in t.seats:
        for line in wording.role_lines(t, seat.id):
            t.tell(seat.id, "{}", line, topic=EventTopic.ROLE)
    for chat in Chat:
        if team := [seat for seat in t.state.players if chats.chat_of(t, seat) is chat]:
            chats.welcome(t, chat, team)
    if t.has_gm:
        t.tell(GM, "{}", wording.the_deal(t), topic=EventTopic.ROLE)


def roles_in_play(g: MafiaGame) -> str:
    if g.option("setup") == "closed" and not g.ending:
        return "a closed set-up"
    return role_list.write(g.state.cards, theme_of(g), ", ")


def house_rules(g: MafiaGame) -> list[str]:
    listed = [_LISTED] if g.option("deal") == "listed" else []
    whispers = f"Whispers are {g.option('whispers')}"
    return [_DEADLINES[g.option("deadline")], _FLIPS[g.option("flip")], whispers, *listed]


def _announce(t: MafiaMove) -> None:
    def note(beat: str, line: Text, weight: Weight = "normal") -> None:
        t.log("{}", line, topic=EventTopic.SET_UP, weight=weight, beat=beat, facts={"note": line})

    note("roles", text("**Roles:** {}. Yours is in `/turn`.", roles_in_play(t)))
    note("rules", text("{}.", join(house_rules(t), ". ")), "routine")
    note("threads", text("{}.", _MODERATORS))

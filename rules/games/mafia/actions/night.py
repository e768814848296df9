"""The night's orders, and the teams' chats. None of them logs a public line or ends a turn."""

from rules.games.mafia.actions import guards, targets
from rules.games.mafia.content import role_of, theme_of
from rules.games.mafia.keys import NOBODY, Chat, EventTopic, Side
from rules.games.mafia.rules import chats, wording
from rules.games.mafia.rules.abilities import ABILITIES, ability_of, investigates
from rules.games.mafia.state import Kill, MafiaGame, MafiaMove
from rules.kit import Args, Forecast, Kind, Option, Param, SeatId, UserText, action
from rules.kit.guards import only_if, requires

LONGEST_MESSAGE = 1500


def _is_mafia(g: MafiaGame, seat: SeatId) -> bool:
    return role_of(g, seat).side is Side.MAFIA


def _has_ability(g: MafiaGame, seat: SeatId) -> str | None:
    if ability_of(g, seat):
        return None
    what = "You have used up your ability." if role_of(g, seat).ability else "Your role has no night action."
    kill = " /mafia kill sends your team's kill." if _is_mafia(g, seat) else ""
    return f"{what}{kill} /mafia ready says that you need no more of the night."


def _has_team_kill(g: MafiaGame, seat: SeatId) -> str | None:
    if _is_mafia(g, seat):
        return None
    own = "/mafia act uses your own ability." if ability_of(g, seat) else "/turn shows what you can do."
    return f"{theme_of(g).say('Only {mafia} can send that kill.')} {own}"


def _others(g: MafiaGame, seat: SeatId, args: Args) -> list[Option]:
    """Each with what this seat already knows of them."""
    notes = {other: "" for other in g.state.living if other != seat}
    for deed in g.state.deeds:
        if deed.actor == seat and deed.target in notes and investigates(deed) and deed.finding:
            notes[deed.target] = f"Night {deed.night}: {wording.reading(g, deed)}"
    notes |= {other: "Your partner" for other in chats.partners(g, seat) if other in notes}
    return targets.options(g, notes | {NOBODY: "Do nothing tonight"})


def _target(help_text: str) -> Param:
    return Param(
        "target",
        help_text,
        _others,
        names=targets.everyone,
        parse=lambda g, seat, args, typed: targets.read(g, typed, never=seat),
    )


def _verb(g: MafiaGame, seat: SeatId) -> str:
    return ABILITIES[role_of(g, seat).ability].verb


@action(
    "act",
    "Use your role's ability tonight, in secret",
    _target("Who to use it on"),
    blocked_reason=requires(guards.alive, guards.by_night, _has_ability),
    note=lambda g, seat: "" if g.state.players[seat].target else f"Choose whom to {_verb(g, seat)}",
    label="Use ability",
    off_turn=True,
)
def act(t: MafiaMove, seat: SeatId, target: str) -> None:
    guards.bar_undo(t)
    chosen = targets.meant(t, target)
    t.state.players[seat].target = "" if chosen == NOBODY else chosen
    t.tell(seat, "{}", wording.order_for_tonight(t, seat), topic=EventTopic.ORDER)


def _warn_of_partner(g: MafiaGame, seat: SeatId, args: Args) -> Forecast:
    is_partner = targets.meant(g, args["target"]) in chats.partners(g, seat)
    return Forecast(warning="That is your own partner." if is_partner else "")


@action(
    "kill",
    "Make the Mafia's kill tonight. The team's latest order stands",
    _target("Who should die"),
    blocked_reason=requires(guards.alive, guards.by_night, _has_team_kill),
    note=lambda g, seat: "Whoever sends it makes the visit, and may be seen or blocked",
    forecast=_warn_of_partner,
    off_turn=True,
)
def kill(t: MafiaMove, seat: SeatId, target: str) -> None:
    guards.bar_undo(t)
    chosen = targets.meant(t, target)
    t.state.kill = None if chosen == NOBODY else Kill(seat, chosen)
    name = wording.name(t, chosen)
    with chats.posting_in(t, Chat.MAFIA):
        t.log(
            "**Kill** Tonight {} goes after **{}**. The latest order stands.",
            t.seat(seat),
            name,
            topic=EventTopic.KILL_ORDER,
            subject=seat,
            beat="nobody" if chosen == NOBODY else t.option("theme"),
            facts={"who": t.seat(seat), "target": name},
        )


def _warn_of_no_order(g: MafiaGame, seat: SeatId, args: Args) -> Forecast:
    if _is_mafia(g, seat) and not g.state.kill:
        return Forecast(warning="Your team has ordered no kill, and dawn may come at once.")
    if ability_of(g, seat) and not g.state.players[seat].target:
        return Forecast(warning="You have not used your ability, and dawn may come at once.")
    return Forecast()


@action(
    "ready",
    "Say in secret that you need no more of the night",
    blocked_reason=requires(guards.alive, guards.by_night),
    forecast=_warn_of_no_order,
    off_turn=True,
)
def ready(t: MafiaMove, seat: SeatId) -> None:
    guards.bar_undo(t)
    t.state.players[seat].ready = True
    t.tell(seat, "{}", wording.READY, topic=EventTopic.ORDER)


@action(
    "team",
    "Write to your team's private chat, or to the dead if you are one",
    Param("text", "Your message", kind=Kind.TEXT, longest=LONGEST_MESSAGE),
    blocked_reason=only_if(chats.chat_of, "Your role has no team chat. Speak to the table with /say."),
    label="Team chat",
    off_turn=True,
    by_bots=False,
)
def team(t: MafiaMove, seat: SeatId, text: UserText) -> None:
    guards.bar_undo(t)
    chat = chats.chat_of(t, seat)
    assert chat
    with chats.posting_in(t, chat):
        t.log(
            "**{}:** {}",
            t.seat(seat),
            text,
            topic=EventTopic.CHAT,
            subject=seat,
            facts={"who": t.seat(seat), "words": text},
        )

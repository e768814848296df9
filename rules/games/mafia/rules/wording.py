"""Phrases that both the log and the views use."""

from rules.games.mafia.content import known_side, role_of, theme_of
from rules.games.mafia.keys import NOBODY, Side
from rules.games.mafia.rules import chats, ending
from rules.games.mafia.rules.abilities import ABILITIES, VANILLA
from rules.games.mafia.state import Deed, MafiaGame
from rules.kit import HIDDEN, Piece, SeatId, Text, join, series, text

# A player is told a thing in the very words of their panel, so that the bot can show it once.
READY = text("✅ You are ready.")
NO_KILL = text("🗡️ Your team has **no kill** ordered.")
WON_EARLY = text("🏆 You were voted out, so **you have won**.")


def name(g: MafiaGame, target: str) -> Piece:
    return NOBODY if target == NOBODY else g.seat(target)


def names(g: MafiaGame, seats: list[SeatId]) -> Piece:
    return series(map(g.seat, seats)) if seats else NOBODY


def identity(g: MafiaGame, seat: SeatId) -> str:
    """As much as this view knows: "Cop (Town)", "Town", or nothing."""
    theme, player, side = theme_of(g), g.state.players[seat], known_side(g, seat)
    if not side:
        return ""
    return theme.sides[side] if player.role == HIDDEN else f"{theme.title(player.card)} ({theme.sides[side]})"


def an(words: str) -> Text:
    return text("{} **{}**", "an" if words[0] in "AEIOU8" else "a", words)


def role_lines(g: MafiaGame, seat: SeatId) -> list[Text]:
    """What a player is, does and plays for."""
    theme, role, player = theme_of(g), role_of(g, seat), g.state.players[seat]
    lines = [text("{} You are {}. {}", role.icon, an(identity(g, seat)), theme.say(role.does))]
    if player.shots:
        left = max(player.shots - player.used, 0)
        lines.append(text("Uses left: **{} of {}**. A try that is blocked spends one.", left, player.shots))
    lines.append(text("🏆 {}", theme.say(ending.goal_of(role))))
    if partners := chats.partners(g, seat):
        each = (
            text("**{}** ({}{})", g.seat(seat), theme.title(other.card), "" if other.alive else ", dead")
            for seat, other in ((seat, g.state.players[seat]) for seat in partners)
        )
        lines.append(text("🤝 With you: {}.", series(each)))
    elif role.chat:
        lines.append(text("🤝 You have no partner."))
    return lines


def the_deal(g: MafiaGame) -> Text:
    return text("**The deal** {}", join((text("{}: {}", s, identity(g, s.id)) for s in g.seats), " · "))


def order_for_tonight(g: MafiaGame, seat: SeatId) -> Text:
    verb = ABILITIES[role_of(g, seat).ability].verb
    if target := g.state.players[seat].target:
        return text("🌙 Tonight you {} **{}**.", verb, g.seat(target))
    return text("🌙 You have **no order**, so you {} nobody tonight.", verb)


def finding(g: MafiaGame, deed: Deed) -> Text:
    """What an investigator learnt, and when."""
    return text("{} Night {}: {}", role_of(g, deed.actor).icon, deed.night, _learnt(g, deed))


def _learnt(g: MafiaGame, deed: Deed) -> Text:
    target = g.seat(deed.target)
    if deed.blocked:
        return text("You {} {}: **no result**.", ABILITIES[deed.ability].past, target)
    if deed.ability == "track":
        return text("{} visited **{}**.", target, names(g, deed.seen))
    if deed.ability == "watch":
        return text("{} was visited by **{}**.", target, names(g, deed.seen) if deed.seen else "nobody else")
    return text("{} reads as **{}**.", target, reading(g, deed))


def reading(g: MafiaGame, deed: Deed) -> str:
    theme = theme_of(g)
    if deed.ability == "inspect":
        return theme.words["guilty" if deed.finding == Side.MAFIA else "innocent"]
    return "Vanilla" if deed.finding == VANILLA else theme.roles[deed.finding]

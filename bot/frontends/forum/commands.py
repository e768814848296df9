"""Which commands a post may give, and how much of their answers the thread may read."""

from collections.abc import Mapping
from typing import Any, NoReturn

from bot.commands.framework.declaration import Command
from bot.frontends import typed
from bot.referee import faults, posting
from bot.store.loaded_game import LoadedGame
from bot.store.records import PersonId
from rules.engine import GM, Action, Refusal, SeatId, legal, orders

_NOT_ON_A_FORUM = {
    "gm link": "A forum's game has one thread, and nothing to link.",
    "me reminders": "Nothing sends reminders on a forum. Each update says who is up.",
}
_STOPPED = "Your orders stop"
_VOTES = ("vote", "unvote")
_NO_SECRET_IN_REFUSAL = ("game", "say", "undo", "me", "help", "status", "map")


def read(line: str) -> tuple[Command, dict[str, Any]]:
    command, args = typed.read_command(line, _no_file)
    if reason := _NOT_ON_A_FORUM.get(command.name):
        raise Refusal(reason)
    return command, args


def _no_file(path: str) -> NoReturn:
    raise Refusal("A post cannot bring a file. The GM can give that command with turnpost play.")


def option_for_words(command: Command, args: Mapping[str, Any], *, is_public: bool) -> str:
    """The option that takes the rest of the post. What is written in private never goes out with a move."""
    names = [opt.name for opt in command.opts if not args.get(opt.name)]
    if "text" in names and not args.get("loose"):
        return "text"
    return "say" if "say" in names and is_public else ""


def is_move(game: LoadedGame, command: Command) -> bool:
    return command.name in ("do", "done", "choose") or command.name.startswith(f"{game.ruleset.name} ")


def public_actions(game: LoadedGame) -> list[Action]:
    """Where movers are hidden, these are votes, the live card's action, and those that take them back."""
    card = posting.view(game, game.ruleset.live_card)
    names = (*_VOTES, card.action, f"un{card.action}") if card else _VOTES
    return [action for action in game.ruleset.actions if action.name in names]


def is_secret(game: LoadedGame, seat: SeatId | None, command: Command, args: Mapping[str, Any]) -> bool:
    """Whether the thread must not learn even if it worked. It goes by the words and by public facts alone."""
    if not (game.hides_movers and seat and is_move(game, command)):
        return False
    verbs = [
        part.split()[0].casefold().rstrip(":") for part in _as_line(command, args).split(";") if part.strip()
    ]
    if all(verb in _VOTES for verb in verbs):  # Most are, and a long day's card is slow to make.
        return False
    allowed = [name for action in public_actions(game) for name in (action.name, *action.aliases)]
    return not all(verb in allowed for verb in verbs)


def stopped_short(game: LoadedGame, mover: PersonId) -> bool:
    """Whether a move was made, and one of its later orders then refused. The rules tell the mover why."""
    return any(person == mover and str(line).startswith(_STOPPED) for person, line in game.changes.mail)


def reason_is_public(
    game: LoadedGame | None, seat: SeatId | None, command: Command, args: Mapping[str, Any], reason: str
) -> bool:
    """A move's refusal is, if someone who sees no secret would have been told the same."""
    if not (game and seat and game.current.started) or game.over:
        return True
    if command.name.split()[0] in _NO_SECRET_IN_REFUSAL or reason.startswith("Only a GM"):
        return True
    if not is_move(game, command) and reason.startswith(f"/{command.name} needs "):  # An option is missing.
        return True
    if not is_move(game, command):
        return command.name == "roll" and seat != GM and not args.get("secret")
    if game.current.question_for(seat) or any(room.private for room in game.rooms if room.players):
        return False
    if is_secret(game, seat, command, args):
        return False
    seen = game.seen_by(None)
    try:
        legal.bind(seen, seat, orders.read_line(seen, seat, _as_line(command, args))[0][0])
    except Refusal as refusal:
        return str(refusal).split() == reason.split()
    except faults.CAUGHT:  # The rules need not work on a view with this seat's own secrets blanked.
        return False
    return False


def _as_line(command: Command, args: Mapping[str, Any]) -> str:
    if command.name == "do":
        return str(args.get("orders", ""))
    named = (f"{name}:{value}" for name, value in args.items() if name not in ("loose", "say"))
    return " ".join((command.name.split(" ", 1)[-1], args.get("loose", ""), *named))

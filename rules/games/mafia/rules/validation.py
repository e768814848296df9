"""What would stop the rules from running, after a GM's edit."""

from collections.abc import Iterator

from rules.games.mafia.content import ROLES, role_of
from rules.games.mafia.keys import NOBODY, Side
from rules.games.mafia.rules.abilities import ABILITIES, VANILLA
from rules.games.mafia.state import Deed, MafiaGame, Town


def problems(g: MafiaGame) -> Iterator[str]:
    town = g.state
    if not g.started:
        yield from ["nothing is dealt before the start"] if town != Town() else []
        return
    if list(town.players) != [seat.id for seat in g.seats]:
        yield "each seat needs one player"
        return
    cards = [*town.cards, *(player.card for player in town.players.values())]
    if unknown := [card.role for card in cards if card.role not in ROLES]:
        yield f"{unknown[0]} is no role: choose from {', '.join(ROLES)}"
        return
    yield from _player_problems(g)
    yield from _vote_problems(town)
    if not all(_is_sound(town, deed) for deed in town.deeds):
        yield "a past night names a player, action or result that does not exist"


def _player_problems(g: MafiaGame) -> Iterator[str]:
    town, living = g.state, g.state.living
    for seat, player in town.players.items():
        if player.target and (seat not in living or player.target not in living or player.target == seat):
            yield f"the target of {seat} must be another living player"
        if player.shown_side not in ("", *Side):
            yield f"shown_side is one of {', '.join(Side)}"
        if any(vote not in ("", NOBODY, *town.players) for day in player.votes for vote in day):
            yield f"{seat} has voted for someone who does not exist"
    if kill := town.kill:
        is_between_living = kill.by != kill.target and kill.by in living and kill.target in living
        if not is_between_living or role_of(g, kill.by).side is not Side.MAFIA:
            yield "the kill is by a living Mafioso, on another living player"


def _vote_problems(town: Town) -> Iterator[str]:
    voters = [seat for wagon in town.wagons.values() for seat in wagon.voters]
    if (
        len(set(voters)) < len(voters)
        or not {*voters, *town.wagons} - {NOBODY} <= set(town.living)
        or NOBODY in voters
    ):
        yield "only the living vote, once each, and only for the living or nobody"
    if any(not 0 < len(wagon.voters) == len(wagon.reached) for wagon in town.wagons.values()):
        yield "a wagon needs a voter, and one number in reached for each"


def _is_sound(town: Town, deed: Deed) -> bool:
    needs_role = deed.ability == "identify" and not deed.blocked
    return (
        deed.ability in ABILITIES
        and {deed.actor, deed.target, *deed.seen} <= set(town.players)
        and (not needs_role or deed.finding in (VANILLA, *ROLES))
    )

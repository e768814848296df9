"""Opening a game, and who sits where."""

from bot.referee import autoplay, keys, lobby, moves, posting, silence
from bot.referee.timing import clocks
from bot.store.loaded_game import LoadedGame
from bot.store.records import NOBODY, Entry, Person, PersonId, SeatAssignment
from rules.engine import GM, AnyGame, Option, Refusal, SeatId, Text, UserText, runner, series, text
from rules.engine.names import Fit, closest, find
from rules.engine.text import Who


def open_game(game: LoadedGame, g: AnyGame) -> None:
    game.append(Entry(person=game.actor, by="gm", input=runner.Open()), g)
    keys.publish(game)  # They go out on the lobby's card.


def open_seats(game: LoadedGame) -> list[Option]:
    """Not one that is out of the game."""
    vacant = (seat for seat in game.current.seats if is_vacant(game, seat.id))
    return [Option(seat.id, seat.character) for seat in vacant if not silence.why_silent(game, seat.id)]


def is_vacant(game: LoadedGame, seat: SeatId) -> bool:
    return not (game.meta.seats[seat].person or game.meta.seats[seat].bot)


def names_of(game: LoadedGame, person: Person) -> list[str]:
    """All that someone might type to mean this person."""
    return [person.name, *game.frontend.mentions_of(person.account or "")]


def seat_options(game: LoadedGame) -> list[Option]:
    """Each seat, under its character's name and its player's."""
    options, characters = [], [seat.character.casefold() for seat in game.current.seats]
    for seat in game.current.seats:
        person = game.people.get(game.person_at(seat.id))
        known_as = names_of(game, person) if person else ()
        note = person.name if person else "stand-in" if game.meta.seats[seat.id].bot else "open seat"
        options.append(
            Option(
                seat.id,
                seat.character,
                note,
                aliases=[name for name in known_as if name.casefold() not in characters],
            )
        )
    if person := game.people.get(game.person_at(GM)):
        options.append(Option(GM, "GM", person.name, aliases=names_of(game, person)))
    elif GM in game.waiting():
        options.append(Option(GM, "GM"))
    return options


def find_seat(game: LoadedGame, typed: str) -> SeatId:
    return find(typed, seat_options(game), "player in this game")


def join(game: LoadedGame, wanted: str | None, *, bot: bool = False) -> SeatId:
    person = NOBODY if bot else game.actor
    if not bot and (own := game.seat_of(person)) not in (None, GM):
        raise Refusal(
            f"You already play {game.current.seat(own or GM).character}. /game leave gives up that seat."
        )
    if not bot and game.meta.invited is not None and person not in (*game.meta.invited, *game.meta.gms):
        raise Refusal("This game is by invitation. Its GM can seat you with /gm invite.")
    if not bot:
        need_not_removed(game)
    vacant = open_seats(game)
    if not bot and game.hides_movers and (known := game.member(person).left_seat):
        vacant = [option for option in vacant if option.value == known]
        if not vacant:
            raise Refusal(
                f"You know the secrets of {game.current.seat(known).character}, so only the GM can seat you "
                "again, with /gm replace."
            )
    if wanted and vacant:
        found = closest(wanted, vacant)[1]
        vacant = found if game.ruleset.late_joins else [Option(find(wanted, vacant, "open seat"))]
    who = text("A stand-in") if bot else text("{}", Who(person))
    if vacant:
        seat = vacant[0].value
        _hand_over(game, seat, person, bot=bot)
        taken = "their seat again" if game.is_self_named(seat) else game.current.seat(seat)
        posting.announce(game, "{} takes over {}.", who, taken)
        return seat
    if not wanted and not bot and game.ruleset.players_names:
        name = game.people[person].name
        wanted = (
            None if closest(name, [Option(s.character) for s in game.current.seats])[0] is Fit.EXACT else name
        )
    character = runner.pick_character(game.current, wanted)
    if game.current.started:
        _own_up(game, arriving=person)
    seat = sit_down(game, character, bot=bot)
    lobby.call_gm_once_ready(game)
    return seat


def sit_down(game: LoadedGame, character: UserText, *, bot: bool = False, news: Text | None = None) -> SeatId:
    """Makes a new seat, for the actor or a stand-in."""
    game.meta.seats_made += 1
    seat = f"s{game.meta.seats_made}"
    game.meta.seats[seat] = SeatAssignment(character, NOBODY if bot else game.actor, bot)
    who = text("A stand-in") if bot else text("{}", Who(game.actor))
    is_self_named = not bot and game.goes_by(game.actor, character)
    joins = text("**{}** joins.", who) if is_self_named else text("{} joins as **{}**.", who, character)
    lobby.tell_on_card(game, posting.note(game, "{}", news or joins))
    moves.commit(game, seat, runner.Join(seat, character), by="gm", author=game.actor)
    posting.flush(game)
    return seat


def swap(game: LoadedGame, seat: SeatId, wanted: str) -> SeatId:
    """In the lobby, the actor gives up their character for another."""
    before = game.current.seat(seat).character
    if wanted == before:
        raise Refusal(f"You already play {before}.")
    vacate(game, seat)
    character = runner.pick_character(game.current, wanted)
    return sit_down(game, character, news=text("{} swaps {} for **{}**.", Who(game.actor), before, character))


def vacate(game: LoadedGame, seat: SeatId) -> None:
    if game.current.started or game.over or game.unavailable:
        _hand_over(game, seat, NOBODY)
        if not game.over and runner.dropping(game.current, seat):
            moves.commit(game, GM, runner.Vacate(seat), by="gm")
        return
    del game.meta.seats[seat]
    game.meta.presets.pop(seat, None)
    moves.commit(game, GM, runner.Leave(seat), by="gm")


def _fingerprint(game: LoadedGame, person: Person) -> str:
    """Keyed for this game alone, and far too short to tell whose it is."""
    return game.meta.counters.key(f"account {person.account}")[:3].hex()


def keep_out(game: LoadedGame, person: Person) -> None:
    """It holds after `/me forget` too, which makes them a stranger."""
    game.meta.removed_accounts = sorted({*game.meta.removed_accounts, _fingerprint(game, person)})


def is_removed(game: LoadedGame, person: Person) -> bool:
    listed = person.id in game.meta.removed or _fingerprint(game, person) in game.meta.removed_accounts
    return listed and not game.seat_of(person.id)


def need_not_removed(game: LoadedGame) -> None:
    if is_removed(game, game.people[game.actor]):
        raise Refusal("The GM took you out of this game. They can let you back in with /gm invite.")


def let_in(game: LoadedGame, person: Person) -> None:
    """Makes someone known to this game, and lifts any removal."""
    meta = game.meta
    game.people[person.id] = person
    meta.removed = [other for other in meta.removed if other != person.id]
    meta.removed_accounts = [other for other in meta.removed_accounts if other != _fingerprint(game, person)]


def replace(game: LoadedGame, seat: SeatId, person: Person) -> None:
    if seat == GM:
        raise Refusal("That is a GM, not a seat. Use /gm add for the new one, then /gm remove.")
    if (own := game.seat_of(person.id)) not in (None, GM):
        raise Refusal(
            f"{person.name} already plays {game.current.seat(own or GM).character}. One person holds one seat."
        )
    let_in(game, person)
    name = game.current.seat(seat)
    handed = (
        text("{}'s seat", name)
        if game.is_self_named(seat)
        else text("{} from {}", name, game.player_of(seat))
    )
    if game.hides_movers and (known := game.member(person.id).left_seat) and known != seat:
        posting.note(game, "{} knows the secrets of {}'s seat.", Who(person.id), game.current.seat(known))
    _hand_over(game, seat, person.id)
    clocks.restart(game, seat)
    posting.announce_gm(game, "hands {} to {}.", handed, Who(person.id))


def _hand_over(game: LoadedGame, seat: SeatId, person: PersonId, *, bot: bool = False) -> None:
    """The last player's queue and standing orders were theirs, and leave with them."""
    old = game.meta.seats[seat]
    if old.person in game.meta.members:
        member = game.member(old.person)
        member.inbox = [mail for mail in member.inbox if mail.whisper]
    if old.person and game.hides_movers:
        game.member(old.person).left_seat = seat
    if game.current.started and not game.over:
        _own_up(game, leaving=old.person, arriving=person)
    stamp = game.entry_number(game.log_mark + 1)
    game.meta.seats[seat] = SeatAssignment(old.character, person, bot, stamp=stamp, whispers=old.whispers)
    if person:
        inbox = game.member(person).inbox
        inbox += [mail for mail in old.whispers if mail not in inbox]
    game.meta.presets.pop(seat, None)
    game.people_changed()
    clocks.pass_on(game, seat, old.person, person)


def _own_up(game: LoadedGame, *, leaving: PersonId = NOBODY, arriving: PersonId = NOBODY) -> None:
    """A GM with no seat sees secrets unannounced, so getting up and sitting down again is a peek."""
    if leaving in game.meta.gms:
        note_sees_all(game, leaving)
    if arriving in game.meta.gms:
        posting.note(game, "{} was a GM with no seat, and could see every secret.", Who(arriving))


def note_sees_all(game: LoadedGame, gm: PersonId) -> None:
    posting.note(game, "As a GM with no seat, {} can now see every secret.", Who(gm))


def start(game: LoadedGame) -> None:
    # The start is no move in round 1, so a table that never plays pauses after that round.
    game.meta.last_human_round = 0
    begun = runner.Start(has_gm=game.seat_of(game.actor) == GM)
    moves.commit(game, GM, begun, by="gm")
    # A start that also logs in a room has been posted already, and a second post would show that it did.
    posting.flush(game, even_empty=not any(post.opening for post in game.changes.posts))


def reseat(game: LoadedGame) -> None:
    """People never rewind, so whoever joined after the position now at the head joins it again."""
    for seat, assignment in game.meta.seats.items():
        if seat != GM and not game.current.ending and all(seated.id != seat for seated in game.current.seats):
            moves.commit(game, seat, runner.Join(seat, assignment.character), by="gm")


def forget(game: LoadedGame, person: PersonId) -> None:
    meta, seat = game.meta, game.seat_of(person)
    was_gm = person in meta.gms
    meta.gms = [gm for gm in meta.gms if gm != person]
    character: UserText | None = None
    if seat and seat != GM:
        character = game.current.seat(seat).character
        vacate(game, seat)
    elif seat:
        meta.seats[GM] = SeatAssignment(meta.seats[GM].character)
    meta.members.pop(person, None)
    meta.portraits = [portrait for portrait in meta.portraits if portrait.person != person]
    meta.focus.pop(person, None)
    for clock in clocks.everywhere(game):
        clock.renewed |= person in clock.left_by  # They would come back as a newcomer.
    meta.invited = meta.invited and [guest for guest in meta.invited if guest != person]
    if game.over or not seat:
        game.changes.status = game.current.started
        return
    if character:
        posting.note(game, "The player of {} has left. `/game join` takes the seat.", character)
    if was_gm and not meta.gms:
        meta.gms = [assignment.person for assignment in meta.seats.values() if assignment.person][:1]
        heir = (
            text("{} is the GM now.", series(map(Who, meta.gms)))
            if meta.gms
            else text("`/gm add` takes over.")
        )
        posting.note(game, "The GM has left. {}", heir)
    game.people_changed()
    autoplay.mark_human(game)
    posting.flush(game)

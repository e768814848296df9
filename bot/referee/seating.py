"""Opening a game, and who sits where."""

from bot.referee import automatic, clocks, keys, moves, posting, times
from bot.store.match import Match
from bot.store.records import NOBODY, Chair, Entry, Person, PersonId, Post
from rules.engine import GM, AnyGame, Option, Refusal, SeatId, Words, play, series, text
from rules.engine.names import Fit, closest, find
from rules.engine.text import Who


def open_game(m: Match, game: AnyGame) -> None:
    ruleset, desk = m.ruleset, m.desk
    m.append(Entry(person=m.actor, by="gm", input=play.Open()), game)
    lines = [text("{}", ruleset.blurb)]
    if scenario := next((option for option in ruleset.scenarios if option.value == game.scenario), None):
        lines.append(text("**Scenario** {}", scenario.name))
    if options := game.position.setup.options:
        lines.append(text("**Options** {}", ", ".join(f"{name}={value}" for name, value in options.items())))
    lines += [text("{}. {}", number, line) for number, line in enumerate(ruleset.how_to_play, 1)]
    lines.append(text("**GM** {} · **Pace** {}", Who(m.actor), times.describe(desk.pace)))
    title = text("{} · {}", desk.title, ruleset.title) if desk.title else m.title
    post = Post(title=title, lines=lines + posting.lobby_lines(m), keys=keys.publish(m), buttons="lobby")
    post.called = [person for person in desk.invited or () if person != m.actor]
    m.changes.posts.append(post)


def open_seats(m: Match) -> list[Option]:
    chairs = m.desk.chairs
    return [Option(s.id, s.character) for s in m.game.seats if not (chairs[s.id].person or chairs[s.id].bot)]


def seat_options(m: Match) -> list[Option]:
    """Each seat, under its character's name and its player's."""
    options, characters = [], [seat.character.casefold() for seat in m.game.seats]
    for seat in m.game.seats:
        person = m.people.get(m.person_at(seat.id))
        known_as = (person.name, f"<@{person.account}>", f"<@!{person.account}>") if person else ()
        note = person.name if person else "stand-in" if m.desk.chairs[seat.id].bot else "open seat"
        options.append(
            Option(
                seat.id,
                seat.character,
                note,
                aliases=[name for name in known_as if name.casefold() not in characters],
            )
        )
    if person := m.people.get(m.person_at(GM)):
        options.append(Option(GM, "GM", person.name, aliases=(person.name, f"<@{person.account}>")))
    elif GM in m.waiting():
        options.append(Option(GM, "GM"))
    return options


def find_seat(m: Match, typed: str) -> SeatId:
    return find(typed, seat_options(m), "player in this game")


def join(m: Match, wanted: str | None, *, bot: bool = False) -> SeatId:
    person = NOBODY if bot else m.actor
    if not bot and (own := m.seat_of(person)) not in (None, GM):
        raise Refusal(f"You already play {m.game.seat(own or GM).character}. /game leave gives up that seat.")
    if not bot and m.desk.invited is not None and person not in (*m.desk.invited, *m.desk.gms):
        raise Refusal("This game is by invitation. Its GM can seat you with /gm invite.")
    if person in m.desk.barred:
        raise Refusal("The GM took you out of this game. They can let you back in with /gm invite.")
    vacant = open_seats(m)
    if wanted and vacant:
        found = closest(wanted, vacant)[1]
        vacant = found if m.ruleset.late_joins else [Option(find(wanted, vacant, "open seat"))]
    who = text("A stand-in") if bot else text("{}", Who(person))
    if vacant:
        seat = vacant[0].value
        _hand_over(m, seat, person, bot=bot)
        posting.announce(m, "{} takes over {}.", who, m.game.seat(seat))
        return seat
    if not wanted and not bot and m.ruleset.players_names:
        name = m.people[person].name
        wanted = None if closest(name, [Option(s.character) for s in m.game.seats])[0] is Fit.EXACT else name
    character = play.pick_character(m.game, wanted)
    if m.game.started:
        _own_up(m, arriving=person)
    m.desk.seats_made += 1
    seat = f"s{m.desk.seats_made}"
    m.desk.chairs[seat] = Chair(character, person, bot)
    posting.note(m, "{} joins as **{}**.", who, character)
    moves.commit(m, seat, play.Join(seat, character), by="gm", author=m.actor)
    posting.flush(m)
    return seat


def vacate(m: Match, seat: SeatId) -> None:
    if m.game.started or m.over:
        _hand_over(m, seat, NOBODY)
        return
    del m.desk.chairs[seat]
    m.desk.standing.pop(seat, None)
    moves.commit(m, GM, play.Leave(seat), by="gm")


def let_in(m: Match, person: Person) -> None:
    """Makes someone known to this game, and lifts any removal."""
    m.people[person.id] = person
    m.desk.barred = [barred for barred in m.desk.barred if barred != person.id]


def replace(m: Match, seat: SeatId, person: Person) -> None:
    if seat == GM:
        raise Refusal("That is a GM, not a seat. Use /gm add for the new one, then /gm remove.")
    if (own := m.seat_of(person.id)) not in (None, GM):
        raise Refusal(
            f"{person.name} already plays {m.game.seat(own or GM).character}. One person holds one seat."
        )
    let_in(m, person)
    before = m.player_of(seat)
    _hand_over(m, seat, person.id)
    posting.announce_gm(m, "hands {} from {} to {}.", m.game.seat(seat), before, Who(person.id))


def _hand_over(m: Match, seat: SeatId, person: PersonId, *, bot: bool = False) -> None:
    """The last player's queue and standing orders were theirs, and leave with them."""
    old = m.desk.chairs[seat]
    if old.person in m.desk.members:
        member = m.member(old.person)
        member.inbox = [mail for mail in member.inbox if mail.whisper]
    if m.game.started and not m.over:
        _own_up(m, leaving=old.person, arriving=person)
    m.desk.chairs[seat] = Chair(old.character, person, bot, stamp=m.desk.entries + 1)
    m.desk.standing.pop(seat, None)
    m.people_changed()
    clocks.restart(m, seat)


def _own_up(m: Match, *, leaving: PersonId = NOBODY, arriving: PersonId = NOBODY) -> None:
    """A GM with no seat sees secrets unannounced, so getting up and sitting down again is a peek."""
    if leaving in m.desk.gms:
        posting.note(m, "As a GM with no seat, {} can now see every secret.", Who(leaving))
    if arriving in m.desk.gms:
        posting.note(m, "{} was a GM with no seat, and could see every secret.", Who(arriving))


def start(m: Match) -> None:
    m.desk.start_entry = m.desk.entries + 1
    # The start is no move in round 1, so a table that never plays pauses after that round.
    m.desk.last_human_round = 0
    moves.commit(m, GM, play.Start(has_gm=m.seat_of(m.actor) == GM), by="gm")
    posting.flush(m, even_empty=True)


def reseat(m: Match) -> None:
    """People never rewind, so whoever joined after the position now at the head joins it again."""
    for seat, chair in m.desk.chairs.items():
        if seat != GM and not m.game.ending and all(seated.id != seat for seated in m.game.seats):
            moves.commit(m, seat, play.Join(seat, chair.character), by="gm")


def forget(m: Match, person: PersonId) -> None:
    desk, seat = m.desk, m.seat_of(person)
    was_gm = person in desk.gms
    desk.gms = [gm for gm in desk.gms if gm != person]
    character: Words | None = None
    if seat and seat != GM:
        character = m.game.seat(seat).character
        vacate(m, seat)
    elif seat:
        desk.chairs[GM] = Chair(desk.chairs[GM].character)
    desk.members.pop(person, None)
    desk.invited = desk.invited and [guest for guest in desk.invited if guest != person]
    if m.over or not seat:
        m.changes.status = m.game.started
        return
    if character:
        posting.note(m, "The player of {} has left. `/game join` takes the seat.", character)
    if was_gm and not desk.gms:
        desk.gms = [chair.person for chair in desk.chairs.values() if chair.person][:1]
        heir = (
            text("{} is the GM now.", series(map(Who, desk.gms)))
            if desk.gms
            else text("`/gm add` takes over.")
        )
        posting.note(m, "The GM has left. {}", heir)
    m.people_changed()
    automatic.mark_human(m)
    posting.flush(m)

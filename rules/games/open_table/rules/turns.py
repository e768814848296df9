"""Ordered play: who is up, and what happens when a round ends."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.games.open_table.keys import DrawKey, EventTopic, RollKey
from rules.games.open_table.rules import rolling, stages, systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import abilities, fields, hit_points, lookup
from rules.games.open_table.state import Character, Field, Place, TabletopGame, TabletopMove, TurnSequence
from rules.kit import Piece, SeatId, Text, UserText, join, notation, series, text


def members(g: TabletopGame, place: Place) -> list[Character]:
    return [sheet for sheet in map(g.state.sheet, place.members) if people.in_play(sheet)]


def title(g: TabletopGame, place: Place) -> Piece:
    first, *others = members(g, place) or [g.state.sheet(place.members[0])]
    return text("{} ×{}", first.kind or first.name, len(others) + 1) if others else first.name


def controller(g: TabletopGame, place: Place) -> SeatId:
    return people.controller(g, g.state.sheet(place.members[0]))


def places(g: TabletopGame) -> list[Place]:
    sequence = stages.here(g).sequence
    return sequence.places if sequence else []


def block(g: TabletopGame) -> list[Place]:
    """The run of places whose turn it is, those that have acted included."""
    sequence = stages.here(g).sequence
    if not sequence:
        return []

    def acts_with(place: Place) -> object:
        sheet = g.state.sheet(place.members[0])
        if sequence.kind == "initiative":
            return sheet.is_of_party
        # A companion that a GM plays for now does not act with the foes.
        return sequence.kind == "once" or (controller(g, place), people.is_away_from_owner(g, sheet))

    runs = (list(run) for _, run in groupby((p for p in sequence.places if members(g, p)), acts_with))
    return next((run for run in runs if not all(place.done for place in run)), [])


def due(g: TabletopGame) -> list[Place]:
    """The fallen are never waited for. Their places are marked done when their moment comes."""
    return [place for place in block(g) if not place.done and _standing(g, place)]


def _standing(g: TabletopGame, place: Place) -> list[Character]:
    return [sheet for sheet in members(g, place) if sheet.health != "down"]


def turn_name(g: TabletopGame) -> str:
    """With a sheet's id, it tells one turn from every other. It is empty in free play."""
    sequence = stages.here(g).sequence
    return f"{sequence.id} {g.round}" if sequence else ""


def turn_of(g: TabletopGame) -> list[SeatId]:
    return list(dict.fromkeys(controller(g, place) for place in due(g)))


def own_places(g: TabletopGame, seat: SeatId) -> list[Place]:
    """Those that this seat's Done would end. Any GM may end the NPCs' turn, whoever added them."""
    waiting = due(g)
    own = [place for place in waiting if controller(g, place) == seat]
    if own or not g.is_gm(seat):
        return own
    npcs = [(place, sheet) for place in waiting if (sheet := g.state.sheet(place.members[0])).is_npc]
    if foes := [place for place, npc in npcs if not people.is_companion(g, npc)]:
        return foes
    # A companion whose owner is up too is theirs to play.
    owners = {place.members[0] for place in waiting}
    return [place for place, npc in npcs if not (npc.ally and npc.keeper in owners)]


def npcs_due(g: TabletopGame) -> list[Character]:
    return [sheet for place in due(g) for sheet in _standing(g, place) if sheet.is_npc]


def add_to_sequence(t: TabletopMove, sequence: TurnSequence, sheets: Sequence[Character]) -> None:
    """Copies share a place and a roll. On a tie the players go first, then whoever was named first."""
    groups: dict[str, list[Character]] = {}
    for sheet in sheets:
        if sheet.hidden:
            sheet.hidden = False
            t.reveal(DrawKey.NPC)
        groups.setdefault(sheet.group or sheet.id, []).append(sheet)
    notes: list[Text] = []
    for group in groups.values():
        place = Place([sheet.id for sheet in group])
        sequence.places.append(place)
        if sequence.kind == "initiative":
            for_all = rolling.unless_erased(sequence.dice)
            dice = notation.as_stored(for_all) if for_all else _own_initiative(t, group[0])
            rolled = rolling.roll_for(
                t, group[0], dice or "1d20", RollKey.INITIATIVE, "Initiative", lacks="" if dice else "Init"
            )
            place.score = rolled.total
            notes += rolled.notes
            t.log(
                "**{}** {}",
                title(t, place),
                rolled.line,
                topic=EventTopic.INITIATIVE,
                subject=group[0].id,
                weight="routine",
                facts={"who": title(t, place), "roll": rolled.brief or rolled.line},
            )
    for note in dict.fromkeys(notes):
        t.aside("{}", note, topic=EventTopic.DICE_NOTE, weight="routine", facts={"note": note})
    if sequence.kind == "initiative":
        sequence.places.sort(
            key=lambda p: (p.score is None, -(p.score or 0), t.state.sheet(p.members[0]).is_npc)
        )


def add_latecomers(t: TabletopMove, sheets: Sequence[Character]) -> None:
    """One whose count has passed waits for the next round, and takes nobody's turn away."""
    sequence, now = stages.here(t).sequence, block(t)
    assert sequence
    add_to_sequence(t, sequence, sheets)
    for place in sequence.places[: sequence.places.index(now[0])] if now else ():
        place.done = True
    order = listed(t, sequence)
    t.log("**Order** {}", order, topic=EventTopic.SEQUENCE, facts={"order": order})


def _own_initiative(g: TabletopGame, sheet: Character) -> str | None:
    other = abilities.stand_in(systems.of(g), sheet.fields, "Initiative")
    field = other or lookup.by_usual_name(sheet.fields, "Initiative")
    return lookup.check_with(field, "Initiative") if field else None


def remove_from_sequence(t: TabletopMove, sheets: Sequence[Character]) -> None:
    leaving = [sheet.id for sheet in sheets]
    for sequence in filter(None, (stage.sequence for stage in stages.every(t))):
        for place in sequence.places:
            place.members = [member for member in place.members if member not in leaving]
        sequence.places = [place for place in sequence.places if place.members]


def listed(g: TabletopGame, sequence: TurnSequence) -> Text:
    return join(
        title(g, place) if place.score is None else text("{} ({})", title(g, place), place.score)
        for place in sequence.places
        if members(g, place)
    )


def settle(t: TabletopMove) -> bool:
    """Says whether it has ended a round, or the turns."""
    sequence = stages.here(t).sequence
    if sequence and not any(members(t, place) for place in sequence.places):
        stages.here(t).sequence = None
        t.log(
            "**Free play** Nobody is left in the turn order.",
            topic=EventTopic.FREE_PLAY,
            beat="empty",
            facts={},
        )
        t.post()
    elif sequence and not block(t):
        end_round(t)
    else:
        return False
    return True


def end_round(t: TabletopMove) -> None:
    summary: list[Piece] = []
    for sheet in (sheet for sheet in people.present(t) if not sheet.hidden):
        news = [*_changed(sheet.fields), *hit_points.round_news(sheet), *_run_out(sheet)]
        summary += [text("**{}** {}", sheet.name, join(news, " · "))] if news else []
    if news := [*_changed(_counters_here(t))]:
        summary.append(text("**Counters** {}", join(news, " · ")))
    t.next_round(*summary or ["No number or condition changed."])
    for place in places(t):
        place.done = False
    t.post()


def _counters_here(g: TabletopGame) -> Sequence[Field]:
    """They are the whole table's, so the main scene's rounds sum them up."""
    return () if g.room else g.state.counters


def forget_changes(t: TabletopMove) -> None:
    for counter in _counters_here(t):
        counter.before = None
    for sheet in people.present(t):
        forget_changes_of(sheet)


def forget_changes_of(sheet: Character) -> None:
    sheet.health_before = ""
    for field in sheet.fields:
        field.before = None


def _changed(held: Sequence[Field]) -> Iterator[Text]:
    for field in held:
        before, field.before = field.before, None
        if field.visibility == "public" and None not in (before, field.amount) and before != field.amount:
            yield text("{} {} → {}", field.name, str(before), fields.figure(field))


def _run_out(sheet: Character) -> Iterator[Text]:
    over: list[UserText] = []
    for condition in list(sheet.conditions):
        if condition.rounds is not None:
            condition.rounds -= 1
            if condition.rounds <= 0:
                sheet.conditions.remove(condition)
                over.append(condition.name)
    if over:
        yield text("no longer {}", series(over))

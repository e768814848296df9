"""Showing, taking, spending and losing Artifacts."""

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, GOOD, Side, other
from rules.games.buffy.content.cards import ARTIFACT, deck_of
from rules.games.buffy.hooks import BuffyGame, BuffyMove, scenario_of
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts
from rules.games.buffy.rules.ending import check_for_win
from rules.games.buffy.rules.questions import MinorChoice
from rules.games.buffy.rules.seats import deciding_seat, seat_of
from rules.games.buffy.state import BOUND, USED_UP, Pawn
from rules.kit import HIDDEN, Option, SeatId, Step, Text, text


def show(t: BuffyMove, artifact: str) -> None:
    if artifact not in t.state.shown:
        t.state.shown.append(artifact)


def public_name(g: BuffyGame, card: str) -> str:
    if deck_of(card) == ARTIFACT:
        return card if card in g.state.shown else "a face-down Artifact"
    return "an Evil card" if deck_of(card) == EVIL else card


def take(t: BuffyMove, pawn: Pawn, artifact: str) -> None:
    pawn.artifact = artifact
    if pawn.side == GOOD:
        show(t, artifact)
    elif artifact not in t.state.seen_by_evil:
        t.state.seen_by_evil.append(artifact)


def release(pawn: Pawn) -> str:
    artifact, pawn.artifact = pawn.artifact, ""
    pawn.unmark(BOUND, USED_UP)
    return artifact


def spend(t: BuffyMove, pawn: Pawn) -> None:
    """It leaves the game."""
    show(t, pawn.artifact)
    t.state.spent_artifacts.append(release(pawn))


def lose(t: BuffyMove, pawn: Pawn, chooser: Side | None = None) -> None:
    """It goes back to an empty corner. Unless told otherwise, the other side says which."""
    if pawn.artifact:
        t.state.lost_artifacts.append(release(pawn))
        t.then(Rehide(chooser or other(pawn.side)))


def empty_corners(g: BuffyGame) -> list[str]:
    return [corner for corner in board.CORNERS if corner not in g.state.corners]


def hide(t: BuffyMove, artifact: str, corner: str) -> None:
    t.state.corners[corner] = artifact
    t.log(
        "**Artifact** Hidden at {}: {}.",
        board.where(corner),
        public_name(t, artifact),
        topic=EventTopic.ARTIFACT_HIDDEN,
        subject=corner,
        weight="routine",
        facts={
            "who": ARTIFACT,
            "artifact": facts.card(public_name(t, artifact)),
            "place": board.AREA_OF[corner].title,
        },
    )


class Rehide(Step, tag="Rehide"):
    chooser: Side

    def run(self, t: BuffyMove) -> None:
        check_for_win(t)
        corners = empty_corners(t) if t.state.lost_artifacts else []
        if len(corners) == 1:
            hide(t, t.state.lost_artifacts.pop(0), corners[0])
        elif corners:
            pawn = scenario_of(t).corner_chooser(t, t.state.lost_artifacts[0], self.chooser)
            t.ask(seat_of(t, pawn) if pawn else deciding_seat(t, self.chooser), ChooseCorner())


class ChooseCorner(MinorChoice, tag="ChooseCorner"):
    def prompt(self, g: BuffyGame, seat: SeatId) -> Text:
        artifact = g.state.lost_artifacts[0]
        return text("Where do you hide {}?", "the lost Artifact" if artifact == HIDDEN else artifact)

    def choices(self, g: BuffyGame, seat: SeatId) -> list[Option]:
        return [
            Option(corner, board.area_name(corner), corner) for corner in empty_corners(g) or board.CORNERS
        ]

    def on_pick(self, t: BuffyMove, seat: SeatId, choice: str) -> None:
        hide(t, t.state.lost_artifacts.pop(0), choice)

"""The least that a game can be: it lacks all that Liar's Dice lacks, and has no dice, secret or sheet."""

from rules.kit import Kind, Param, Ruleset, Saved, action, text


class Heap(Saved):
    stones: int = 16


def amounts(g, seat, args):
    return [str(count) for count in (1, 2) if count <= g.state.stones]


@action("take", "Take stones", Param("count", "How many", amounts, kind=Kind.NUMBER))
def take(t, seat, count):
    t.state.stones -= count
    t.log("**Take** {}", count, topic="take")
    if not t.state.stones:
        t.finish("last stone", text("{} takes the last stone.", t.seat(seat)), [seat])
    t.end_turn(seat)
    if seat == t.seats[-1].id:
        t.next_round()


class Nim(Ruleset[Heap, None]):
    name = "nim"
    title = "Nim"
    blurb = "Take the last stone"
    credit = "A traditional game."
    how_to_play = ("There is one heap.", "Take one stone or two.", "The last stone wins.")
    sample_orders = "take 2"
    state_type = Heap
    actions = (take,)
    event_topics = ("take",)

    def builtin_content(self):
        return None

    def new_state(self):
        return Heap()

    def characters(self, g):
        return [name for name in ("North", "South") if all(s.character != name for s in g.seats)]

    def start(self, t):
        """The heap is ready."""

    def turn_of(self, g):
        return [g.seats[g.position.turns % len(g.seats)].id]

    def conceal(self, g, viewer):
        """Everyone sees the heap."""

    def headline(self, g):
        return text("Stones left: {}", g.state.stones)

    def sheets(self, g, viewer):
        return []

    def panel(self, g, seat):
        return []

    def topics(self, content):
        return []


RULESET = Nim()

# Its profile for the shared suites.
SETUPS = [{"players": 2}]
SHEET = None
scramble = None

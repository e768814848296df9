"""A whole game in one file. It has no question, public roll, `done`, picture, pack or stand-in."""

from msgspec import field

from rules.kit import Kind, Param, Ruleset, Saved, Sheet, Topic, action, plural, text

DICE_EACH = 3
CUP, BID, CALL = "cup", "bid", "call"


class Cups(Saved):
    dice: dict[str, list[int]] = field(default_factory=dict)  # A face that the viewer may not see is 0.
    turn: int = 0
    count: int = 0
    face: int = 6


def shake(t, counts):
    for seat, count in counts.items():
        roll = t.roll(CUP, "Cup", count, by=seat, audience=[seat])
        t.state.dice[seat] = roll.faces
        t.tell(seat, "**Your cup** {}", roll, topic=CUP)
    t.state.count, t.state.face = 0, 6


def counts(g, seat, args):
    in_play = sum(map(len, g.state.dice.values()))
    return [str(count) for count in range(g.state.count + (g.state.face == 6), in_play + 1)]


def faces(g, seat, args):
    return [str(face) for face in range(1, 7) if (args["count"], face) > (g.state.count, g.state.face)]


def pass_turn(t, seat):
    t.state.turn += 1
    t.end_turn(seat)


@action(
    "bid",
    "Claim more dice, or as many of a higher face",
    Param("count", "How many dice", counts, kind=Kind.NUMBER),
    Param("face", "Which face", faces, kind=Kind.NUMBER),
    blocked_reason=lambda g, seat: None if counts(g, seat, {}) else "No bid is higher.",
)
def bid(t, seat, count, face):
    t.state.count, t.state.face = count, face
    t.log("**Bid** {} × {}", count, face, topic=BID, subject=seat)
    pass_turn(t, seat)


@action(
    "call",
    "Doubt the last bid. Whoever is wrong loses a die",
    blocked_reason=lambda g, seat: None if g.state.count else "Nobody has bid yet.",
)
def call(t, seat):
    cups = t.state
    t.reveal(CUP)
    found = sum(dice.count(cups.face) for dice in cups.dice.values())
    loser = t.seat(seat) if found >= cups.count else t.seats[(cups.turn - 1) % len(t.seats)]
    t.log("**Call** The cups hold {} × {}, so {} loses a die.", found, cups.face, loser, topic=CALL)
    cups.dice[loser.id].pop()
    if not cups.dice[loser.id]:
        winners = [other for other in cups.dice if other != loser.id]
        t.finish("out of dice", text("{} has no dice left.", loser), winners)
    pass_turn(t, seat)
    t.next_round()
    shake(t, {other: len(dice) for other, dice in cups.dice.items()})


class LiarsDice(Ruleset[Cups, None]):
    name = "liars"
    title = "Liar's Dice"
    blurb = "Bid on dice that you cannot see"
    credit = "A traditional game."
    how_to_play = ("Look in your cup.", "Raise the bid, or call it.", "Do not lose your last die.")
    sample_orders = "bid 2 5"
    state_type = Cups
    actions = (call, bid)
    roll_keys = draw_keys = (CUP,)
    event_topics = (CUP, BID, CALL)
    max_players = 3
    has_stand_in = False

    def builtin_content(self):
        return None

    def new_state(self):
        return Cups()

    def characters(self, g):
        return [name for name in ("Red", "Green", "Blue") if all(s.character != name for s in g.seats)]

    def start(self, t):
        shake(t, {seat.id: DICE_EACH for seat in t.seats})

    def turn_of(self, g):
        return [g.seats[g.state.turn % len(g.seats)].id]

    def conceal(self, g, viewer):
        for seat, dice in g.state.dice.items():
            if seat != viewer:
                dice[:] = [0] * len(dice)

    def headline(self, g):
        return text("The bid is {} × {}", g.state.count, g.state.face) if g.state.count else text("No bid")

    def sheets(self, g, viewer):
        return [
            Sheet(s.character, {"cup": plural(len(g.state.dice[s.id]), "die", "dice")}, s.id) for s in g.seats
        ]

    def panel(self, g, seat):
        return [text("Your cup: {}", " ".join(map(str, g.state.dice.get(seat, ()))))]

    def topics(self, content):
        return [Topic("Bids", ["A bid counts the dice in every cup. No face is wild."])]


RULESET = LiarsDice()

# Its profile for the shared suites.
SETUPS = [{"players": 2}]
SHEET = "{{ cup }}"
PUBLIC_ROLLS = False


def scramble(g, viewer, rng):
    for seat, dice in g.state.dice.items():
        if seat != viewer:
            dice[:] = [rng.randint(1, 6) for _ in dice]

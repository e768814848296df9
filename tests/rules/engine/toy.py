"""A ruleset small enough to hold in the head, for testing the engine itself."""

from msgspec import field

from rules.engine import Ask, Kind, Param, Refusal, Ruleset, Saved, Step, action, text


class Pot(Saved):
    coins: int = 0
    turn: int = 0
    trail: list[str] = field(default_factory=list)


class Mark(Step, tag="mark"):
    name: str

    def run(self, t):
        t.state.trail.append(self.name)
        if self.name == "loop":
            t.then(Mark("loop"))
        if self.name == "a":
            t.then(Mark("a1"))
            t.then(Mark("a2"))


class Bid(Ask, tag="bid"):
    def prompt(self, g, seat):
        return text("Bid?")

    def options(self, g, seat):
        return [str(number) for number in range(g.state.coins + 1)]

    def preset(self, g, seat):
        return g.preset(seat, "bid")

    def resolve(self, t, answers):
        t.state.trail.append("+".join(answers.values()))


@action("earn", "Earn", Param("amount", "How many", kind=Kind.NUMBER, low=1, high=9))
def earn(t, seat, amount):
    t.state.coins += amount


@action(
    "pay",
    "Pay",
    Param("to", "Whom", ["Old Miller", "Smith"]),
    Param("with", "What", ["Red Coin", "Gem"], required=False),
)
def pay(t, seat, to, with_="coins"):
    t.state.trail.append(f"{to}/{with_}")
    t.state.coins -= 1
    if t.state.coins < 0:
        raise Refusal("You have no coin.")


@action("auction", "Ask everyone")
def auction(t, seat):
    t.then(Mark("after"))
    t.ask([seat.id for seat in t.seats], Bid())


@action("steps", "Schedule", Param("first", "Which", ["a", "loop"]))
def schedule(t, seat, first):
    t.then(Mark(first), Mark("b"))


@action("done", "End the turn")
def done(t, seat):
    t.state.turn += 1
    t.end_turn(seat)


class Toy(Ruleset):
    name = title = "toy"
    sample_orders = "earn 1"
    state_type = Pot
    steps = (Mark, Bid)
    actions = (earn, pay, auction, schedule, done)

    def builtin_content(self):
        return None

    def new_state(self):
        return Pot()

    def characters(self, g):
        return [name for name in ("One", "Two") if all(seat.character != name for seat in g.seats)]

    def start(self, t):
        t.log("Begin.")

    def turn_of(self, g):
        return [g.seats[g.state.turn % 2].id]

    def conceal(self, g, viewer):
        """Nothing in the pot is secret."""

    def headline(self, g):
        return text("{}", g.state.coins)

    def sheets(self, g, viewer):
        return []

    def panel(self, g, seat):
        return []

    def topics(self, content):
        return []

"""Gathering dice, rolling them, and spending a trait to roll the failures again."""

from collections.abc import Iterator, Sequence

from rules.games.anima.content.charts import DARKNESS, EACH_DIE, HOUSE, PLAY
from rules.games.anima.rules import foes
from rules.games.anima.state import TRAIT_IDS, Fighter, Hero, Skill, StoryGame, StoryMove
from rules.kit import Ask, Option, Piece, SeatId, Step, Text, join, odds, plural, text

Terms = list[tuple[int, Piece]]  # The parts of a sum, each with its reason.
KEEP = "keep"


def total(terms: Terms) -> int:
    return max(1, sum(amount for amount, _ in terms))


def working(terms: Terms) -> Text:
    (amount, reason), *rest = terms
    signed = (text("{} {} {}", "+" if n > 0 else "−", abs(n), why) for n, why in rest)
    return join([text("{} {}", amount, reason), *signed], " ")


def successes(faces: Sequence[int]) -> int:
    return sum(face >= PLAY.success for face in faces)


def count_text(count: int) -> str:
    return plural(count, "success", "successes")


def chance(needed: int, dice: int) -> float:
    return odds.at_least(needed, dice, EACH_DIE)


def _blinded_by(g: StoryGame, fighter: Fighter) -> str:
    if "Darksighted" in fighter.conditions:
        return ""
    return "Blinded" if "Blinded" in fighter.conditions else DARKNESS if g.state.fight.darkness else ""


def sight_terms(g: StoryGame, fighter: Fighter) -> Terms:
    cause = _blinded_by(g, fighter)
    return [(-1, cause)] if cause and not foes.is_vulnerable(fighter, "Darkbound") else []


def marks_third(fighter: Fighter, skill: Skill) -> bool:
    return not skill.marked and sum(other.marked for other in fighter.skills) == 2


def skill_terms(fighter: Fighter, skill: Skill) -> Terms:
    terms: Terms = [(skill.rating, skill.name)]
    if "Slowed" in fighter.conditions and skill.rating > 1:
        terms.append((-1, "Slowed"))
    if marks_third(fighter, skill):
        terms.append((HOUSE.third_skill_dice, "third skill"))
    return terms


def mark(fighter: Fighter, skill: Skill) -> None:
    if marks_third(fighter, skill):
        for each in fighter.skills:
            each.marked = False
    else:
        skill.marked = True


def roll(
    t: StoryMove, who: Fighter, label: str, what: Text, terms: Terms, aims: list[int], then: Step
) -> None:
    """Rolls, and runs `then` on the faces that stand. `aims` are the counts of successes worth reaching."""
    if _blinded_by(t, who) and foes.is_vulnerable(who, "Darkbound"):
        foes.reveal(t, who)
    rolled = t.roll(
        "-".join(label.lower().replace(":", "").split()), label, total(terms), by=who.seat, subject=who.id
    )
    t.state.fight.faces, count = rolled.faces, successes(rolled.faces)
    t.log("**{}** {}: {} {}, {}", label, what, working(terms), rolled, count_text(count))
    aim = next((aim for aim in sorted(aims) if count < aim <= len(rolled.faces)), None)
    if aim and isinstance(who, Hero) and any(trait.marked for trait in who.traits):
        t.ask(who.seat, Reroll(label, aim))
        t.then(then)
    else:
        then.run(t)


class Reroll(Ask, tag="Reroll"):
    label: str
    aim: int

    def failed(self, g: StoryGame) -> int:
        return len(g.state.fight.faces) - successes(g.state.fight.faces)

    def chance(self, g: StoryGame) -> float:
        return chance(self.aim - successes(g.state.fight.faces), self.failed(g))

    def prompt(self, g: StoryGame, seat: SeatId) -> Text:
        return text(
            "Your {} has {}, and {} would do better. Erase a trait's mark to roll {} again?",
            self.label.lower(),
            count_text(successes(g.state.fight.faces)),
            self.aim,
            plural(self.failed(g), "failed die", "failed dice"),
        )

    def options(self, g: StoryGame, seat: SeatId) -> Iterator[Option]:
        yield Option(KEEP, "Keep the roll", default=True, aliases=("no",))
        for trait_id, trait in zip(TRAIT_IDS, g.state.hero(seat).traits, strict=True):
            if trait.marked:
                yield Option(trait_id, trait.name, f"{odds.percent(self.chance(g))} to reach {self.aim}")

    def preset(self, g: StoryGame, seat: SeatId) -> str | None:
        wish = g.preset(seat, "reroll")
        return (
            KEEP if wish == "never" else list(self.options(g, seat))[-1].value if wish == "always" else None
        )

    def resolve(self, t: StoryMove, answers: dict[SeatId, str]) -> None:
        ((seat, answer),) = answers.items()
        if answer == KEEP:
            return
        trait, fight = t.state.hero(seat).traits[TRAIT_IDS.index(answer)], t.state.fight
        trait.marked = False
        again = t.roll("reroll", "Reroll", self.failed(t), by=seat, subject=seat)
        fight.faces = [face for face in fight.faces if face >= PLAY.success] + again.faces
        t.log(
            "**Trait** {} rerolls the failures: {}, now {}",
            trait.name,
            again,
            count_text(successes(fight.faces)),
        )


def refund(fighter: Fighter, spent: int, count: int) -> str:
    """After a failed strike or achievement."""
    back = min(spent, count)
    fighter.strike += back
    return f" {plural(back, 'strike die', 'strike dice')} back." if back else ""

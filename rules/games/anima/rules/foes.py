"""Buying foes and their powers, and showing their vulnerabilities."""

from typing import LiteralString, Unpack

from rules.games.anima import settings
from rules.games.anima.content.charts import GLOSSARY, PLAY, PRICES, TIERS
from rules.games.anima.content.model import Power, PriceList
from rules.games.anima.keys import DrawKey, EventTopic, LedgerItem, RollKey
from rules.games.anima.rules import budget
from rules.games.anima.state import Entry, Fighter, Foe, Skill, Story, StoryGame, StoryMove
from rules.kit import GM, Meaning, Piece, Text, UserText, join, plural, text

_SKILLS = ("Assault", "Cunning", "Grit")


def price_list(g: StoryGame, faction: str) -> PriceList:
    return g.content.areas[g.state.area] if g.state.area else g.content.factions[faction]


def power_bill(g: StoryGame, faction: str, power: Power) -> Entry:
    listed = price_list(g, faction)
    if power.is_boss:
        return Entry(
            power.name, tokens=-(PRICES.listed_boss if power.name in listed.boss else PRICES.unlisted_boss)
        )
    return Entry(power.name, -(PRICES.common if power.name in listed.common else PRICES.rare))


def foe_bill(cost: int, *, chosen: bool = False, invulnerable: bool = False) -> list[Entry]:
    bill = [Entry(LedgerItem.STATS, -cost)]
    if chosen:
        bill.append(Entry(LedgerItem.CHOSEN_STATS, -PRICES.chosen_stats))
    if invulnerable:
        bill.append(Entry(LedgerItem.NO_VULNERABILITY, -PRICES.no_vulnerability))
    return bill


def report(t: StoryMove, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
    """A GM with no seat prepares in private, and reads the whole working."""
    if t.has_gm:
        meaning.pop("facts", None)
        t.tell(GM, form, *args, **meaning)
    else:
        t.aside(form, *args, **meaning)


def buy_foe(
    t: StoryMove,
    faction: str,
    cost: int,
    *,
    column: int | None = None,
    invulnerable: bool = False,
    name: UserText | None = None,
    free: bool = False,
) -> Foe:
    tier, foe_id = TIERS[cost], f"foe{len(t.state.waiting_foes) + 1}"
    name = unused_name(t, name or UserText.builtin(f"{faction} {tier.rank}"), foe_id)
    bill = foe_bill(0 if free else cost, chosen=column is not None, invulnerable=invulnerable)
    budget.pay(t.state, bill, foe_id, name)
    how, price = text("chosen"), plural(-sum(entry.points for entry in bill), "point")
    if column is None:
        roll = t.roll(
            RollKey.FOE_STATS, "Foe stats", 3, by=GM, subject=foe_id, audience=[GM] if t.has_gm else None
        )
        column = roll.at_least(PLAY.success)
        how = text("{}, {}", roll, plural(column, "success", "successes"))
    report(
        t,
        "{}, {}: {} → {}",
        name,
        price,
        how,
        tier.cells[column],
        topic=EventTopic.PURCHASE,
        subject=foe_id,
        weight="routine",
        beat="foe" if settings.budget_only(t) else "automatic",
        facts={"who": name, "price": price, "stats": tier.cells[column]},
    )
    ratings, defence, capacity = tier.stats(column)
    foe = Foe(
        id=foe_id,
        name=name,
        skills=[
            Skill(UserText.builtin(skill), rating) for skill, rating in zip(_SKILLS, ratings, strict=False)
        ],
        defence=defence,
        capacity=capacity,
        faction=faction,
        cost=cost,
        vulnerability=_forgo_vulnerability(t, foe_id)
        if invulnerable
        else _roll_vulnerability(t, faction, foe_id, name),
        revealed=_plays_openly(t),
    )
    t.state.waiting_foes.append(foe)
    return foe


def _plays_openly(g: StoryGame) -> bool:
    """With no GM apart and no referee, nobody could apply a vulnerability that was kept secret."""
    return settings.budget_only(g) and not g.has_gm


def _forgo_vulnerability(t: StoryMove, foe_id: str) -> str:
    """Players can count the secret rolls from the gaps in the public numbers."""
    if t.has_gm:
        roll = t.roll(RollKey.VULNERABILITY, "Vulnerability", 5, by=GM, subject=foe_id, audience=[GM])
        t.tell(
            GM,
            "No vulnerability. {} counts for nothing: it keeps the roll numbers from telling.",
            roll,
            topic=EventTopic.PURCHASE,
            subject=foe_id,
            weight="routine",
        )
    return "none"


def _roll_vulnerability(t: StoryMove, faction: str, foe_id: str, name: UserText) -> str:
    roll = t.roll(
        RollKey.VULNERABILITY,
        "Vulnerability",
        5,
        by=GM,
        subject=foe_id,
        audience=None if _plays_openly(t) else [GM],
    )
    successes = roll.at_least(PLAY.success)
    found = t.content.factions[faction].vulnerabilities[successes]
    line = text(
        "{}, vulnerability: {}, {} → {}", name, roll, plural(successes, "success", "successes"), found
    )
    if _plays_openly(t):
        t.aside(
            "{}",
            line,
            topic=EventTopic.PURCHASE,
            subject=foe_id,
            weight="routine",
            beat="vulnerability",
            facts={"who": name, "weakness": found},
        )
    else:
        t.tell(GM, "{}", line, topic=EventTopic.PURCHASE, subject=foe_id, weight="routine")
    return found


def unused_name(g: StoryGame, wanted: UserText, foe_id: str) -> UserText:
    """Numbers a name that another fighter has, so that posts and menus tell the two apart."""
    taken = [each.name.casefold() for each in (*g.state.fighters, *g.state.waiting_foes) if each.id != foe_id]
    if wanted.casefold() not in taken:
        return wanted
    numbered = (f"{wanted} {number}" for number in range(2, len(taken) + 2))
    name = next(name for name in numbered if name.casefold() not in taken)
    return UserText.builtin(name) if wanted.id == 0 else UserText(name)


def rename(story: Story, foe: Foe, name: UserText) -> None:
    foe.name = name
    for entry in story.ledger:
        if entry.foe == foe.id:
            entry.name = name


def buy_power(t: StoryMove, foe: Foe, power: Power) -> None:
    budget.pay(t.state, [power_bill(t, foe.faction, power)], foe.id, foe.name)
    foe.powers.append(power.name)


def is_vulnerable(fighter: Fighter, vulnerability: str) -> bool:
    return isinstance(fighter, Foe) and fighter.vulnerability == vulnerability


def reveal(t: StoryMove, foe: Fighter) -> None:
    if isinstance(foe, Foe) and not foe.revealed:
        foe.revealed = True
        t.reveal(DrawKey.VULNERABILITY)
        has_none = foe.vulnerability == "none"
        t.log(
            "**Vulnerability** {}: {}.",
            foe,
            vulnerability_text(foe),
            topic=EventTopic.VULNERABILITY,
            subject=foe.id,
            outcome="success" if has_none else "failure",
            facts={
                "who": foe,
                "weakness": foe.vulnerability,
                "meaning": GLOSSARY.vulnerabilities[foe.vulnerability],
            },
        )


def vulnerability_text(foe: Foe) -> str:
    meaning = GLOSSARY.vulnerabilities.get(foe.vulnerability)
    return f"{foe.vulnerability} ({meaning})" if meaning else "hidden"


def stat_line(foe: Foe) -> Text:
    skills = "/".join(str(skill.rating) for skill in foe.skills)
    line = text("skill {}, defence {}, out at {}", skills, foe.defence, plural(foe.capacity, "wound"))
    return text("{} · {}", line, join(foe.powers)) if foe.powers else line

"""`/rules`, written from the data that the rules run on."""

from collections.abc import Iterator

from rules.games.anima.content.charts import DIFFICULTIES, ELEMENTS, GLOSSARY, PRICES, TIERS, ready_made
from rules.games.anima.content.model import Content, PriceList
from rules.kit import Text, Topic, join, plural, text


def topics(content: Content) -> Iterator[Topic]:
    yield from (Topic(name, lines) for name, lines in GLOSSARY.topics.items())
    yield from _charts()
    for title, entries in (
        ("Passions", GLOSSARY.passions),
        ("Conditions", GLOSSARY.conditions),
        ("Vulnerabilities", GLOSSARY.vulnerabilities),
    ):
        lines = {name: text("**{}** {}", name, meaning) for name, meaning in entries.items()}
        yield Topic(title, list(lines.values()))
        yield from (Topic(name, [line]) for name, line in lines.items() if name not in ("none", *ELEMENTS))
    for power in content.powers.values():
        yield Topic(power.name, [text("A power for {}: {}.", power.users, power.summary)])
    for prices in (*content.factions.values(), *content.areas.values()):
        yield Topic(prices.name, list(_price_lines(prices)))
    for name, hero in ready_made().items():
        lines_of_hero = [
            text("A ready-made hero: {}. Passion: {}.", hero.about, hero.passion),
            text("**Skills** {} · **Powers** {}", join(hero.skills), join(hero.powers)),
        ]
        yield Topic(name, lines_of_hero)


def _charts() -> Iterator[Topic]:
    yield Topic(
        "Difficulty",
        [
            text(
                "**{}** {} points a hero, +{} a benefit, limit {} a hero",
                name.capitalize(),
                d.start,
                d.gain,
                d.limit,
            )
            for name, d in DIFFICULTIES.items()
        ],
    )
    rows = (text("**{}** {}", plural(cost, "point"), join(tier.cells)) for cost, tier in TIERS.items())
    lead = text("Skill/defence/wounds for 0 to 3 successes on 3 dice. A star is three skills.")
    extras = text(
        "Picking the column costs {} more, and no vulnerability {} more.",
        PRICES.chosen_stats,
        PRICES.no_vulnerability,
    )
    yield Topic("Stats chart", [lead, *rows, extras], ("prices",))


def _price_lines(prices: PriceList) -> Iterator[Text]:
    common, boss = join(prices.common or ["none"]), join(prices.boss or ["none"])
    yield text("**Common powers** {}: {} point each. Others cost {}.", common, PRICES.common, PRICES.rare)
    yield text(
        "**Boss powers** {}: {} token each. Others cost {}.", boss, PRICES.listed_boss, PRICES.unlisted_boss
    )
    if prices.vulnerabilities:
        yield text("**Vulnerability** for 0 to 5 successes on 5 dice: {}", join(prices.vulnerabilities))

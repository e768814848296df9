"""One module for each scenario: its set-up, its goals, and its rules as hooks."""

from rules.games.buffy.hooks import Scenario
from rules.games.buffy.scenarios import boxed
from rules.games.buffy.scenarios.afflictions import (
    halloween,
    identity,
    invisible,
    souled,
    twins,
    virus,
    wolf_bite,
)
from rules.games.buffy.scenarios.new_spells import forcefield, lazarus, summoning, uninvited
from rules.games.buffy.scenarios.quests import chain, glory, loyal, power_chip, scavenger
from rules.games.buffy.scenarios.sides import angel, evil_trio, first_evil, reversal, snake_eyes, two_slayers
from rules.games.buffy.scenarios.twists import big_bads, kaboom, rewind

SCENARIOS: dict[str, Scenario] = {
    scenario.slug: scenario
    for scenario in (
        boxed.Master(),
        boxed.Judge(),
        boxed.Mayor(),
        boxed.Adam(),
        angel.AngelsTwoFaces(),
        chain.ChainOfChaos(),
        evil_trio.EvilTrio(),
        big_bads.FourBigBads(),
        summoning.VillainSummoning(),
        first_evil.FirstEvil(),
        forcefield.Forcefield(),
        wolf_bite.WolfBite(),
        glory.Glory(),
        reversal.RoleReversal(),
        halloween.Halloween(),
        identity.IdentityIssues(),
        invisible.Invisible(),
        kaboom.Kaboom(),
        lazarus.Lazarus(),
        loyal.LightOfTheLoyal(),
        twins.JoinedAtTheHip(),
        power_chip.PowerChip(),
        scavenger.ScavengerHunt(),
        snake_eyes.SnakeEyes(),
        two_slayers.TwoSlayers(),
        two_slayers.TwoWerewolves(),
        rewind.Rewind(),
        uninvited.Uninvited(),
        souled.SouledScoobies(),
        virus.Virus(),
    )
}

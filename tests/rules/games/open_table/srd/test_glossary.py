import pytest

from rules.games.open_table.srd import glossary

FIFTEEN = (
    "Blinded Charmed Deafened Exhaustion Frightened Grappled Incapacitated Invisible Paralyzed Petrified "
    "Poisoned Prone Restrained Stunned Unconscious"
)


def test_all_fifteen_conditions_are_explained():
    assert " ".join(glossary.conditions()["5e"]) == FIFTEEN


@pytest.mark.parametrize(
    ("system", "answers"),
    [
        (
            "5e",
            {
                "prone": "disadvantage on your attacks and to attacks on you from afar",
                "Paralysed": "failed Str and Dex saves; critical hits from 5 ft; no actions",
                "Charmed": "The GM applies it",
                "Fireball": "Dex save against your Spell DC, 8d6 fire, half",
                "sec": "counted field",
            },
        ),
        ("pf2e", {"Prone": "−2 to AC; −2 to attacks", "flat-footed": "flanked"}),
        ("none", {"Prone": "In D&D 5e"}),
    ],
)
async def test_rules_answers_by_the_game_s_system_and_keeps_monsters_back(room, system, answers):
    await room.ok(f"gm: /game new ruleset:table options:system={system}")
    for topic, words in answers.items():
        assert words in (await room.send(f"ann: /rules {topic}")).told("ann")
    assert "matches no topic" in await room.refused("ann: /rules Goblin")

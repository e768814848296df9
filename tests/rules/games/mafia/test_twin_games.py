"""Two games through the whole bot that differ only in their secrets look the same to whoever lacks them.

Flo is a Townie in both, and cy is the one who dies. The other roles, who acts, how often, and in which order
all differ.
"""

from pathlib import Path

from tests.support.room import HOUR, Room

NAMES = ["ann", "bo", "cy", "di", "ed", "flo", "gus"]
BUSY = {
    "roles": "Roleblocker + Cop + Townie + Mason x2 + Townie + Goon",
    "day": [
        "ann: /mafia team text:lie low",
        "di: /mafia team text:who?",
        "gus: /mafia team text:ok say:hush",
    ],
    "dusk": [
        *(f"{name}: /mafia ready" for name in ("ed", "bo", "di")),
        *(f"bo: /mafia act target:{name} say:hmm" for name in NAMES[2:] * 2),
        "ann: /do orders:act bo; kill flo; ready",
    ],
    "late": ["gus: /mafia kill target:cy"],
    "second night": [f"{name}: /mafia ready" for name in ("ann", "bo", "di", "ed", "gus")],
}
QUIET = {
    "roles": "Townie x3 + Jester + Serial Killer + Townie + Doctor",
    "day": [],
    "dusk": ["ed: /mafia act target:cy"],
    "late": [],
    "second night": [f"{name}: /mafia ready" for name in ("gus", "ed", "di", "bo", "ann")],
}
LOOKS = ["/status", "/recap", "/sheet who:ann", "/mafia count", "/turn", "/undo", "/game export"]
TRIES = ["/mafia act target:ann", "/mafia kill target:ann", "/mafia team text:hi", "/whisper to:ann text:hi"]


async def as_others_see_it(folder, secrets):
    folder.mkdir()
    seen = []

    def note(line, answer):
        files = [Path(path).read_bytes() for path in answer.files if path.endswith(".json")]
        own = answer.told("flo"), answer.told("passer-by")
        seen.append((line, answer.ok, answer.public, answer.waiting, answer.rolls, own, files))

    async def openly(*lines):
        for line in lines:
            note(line, await room.send(line))

    async def secretly(lines):
        for line in lines:
            before, answer = seen[-1][3], await room.ok(line)
            assert (answer.public, answer.edited, answer.told("flo"), answer.waiting) == (
                [],
                [],
                "",
                before,
            ), line

    async def look():
        await openly(*(f"flo: {line}" for line in (*LOOKS, *TRIES)), "passer-by: /recap", "flo: /me games")

    async with Room(folder) as room:
        options = f"setup=closed, deal=listed, roles={secrets['roles']}"
        await openly(
            f"gm: /game new ruleset:mafia options:{options}", *(f"{name}: /game join" for name in NAMES)
        )
        seen[0] = seen[0][1:]  # Without the line, which names the roles.
        await openly("gm: /game start", "flo: /mafia vote target:nobody")
        await secretly(secrets["day"])
        await openly("flo: /undo", "bo: /mafia vote target:nobody say:Not today.", "gm: /gm skip")
        await secretly(secrets["dusk"])
        await look()
        note("the reminder", await room.wait(23 * HOUR))
        await secretly(secrets["late"])
        await openly("flo: /mafia ready", "flo: /roll 1d6")
        note("the deadline", await room.wait(2 * HOUR))
        await openly("gm: /gm skip")
        *early, last = secrets["second night"]
        await openly("flo: /mafia ready")
        await secretly(early)
        note("the last is ready", await room.ok(last))
        await look()
    return seen


async def test_waiting_lists_pings_move_numbers_reminders_and_refusals_hold_no_secret(tmp_path):
    busy = await as_others_see_it(tmp_path / "busy", BUSY)
    quiet = await as_others_see_it(tmp_path / "quiet", QUIET)
    for one, other in zip(busy, quiet, strict=True):
        assert one == other
    steps = {step[0]: step for step in busy}
    assert all(f"@{name}" in "".join(steps["the reminder"][2]) for name in NAMES)
    assert steps["the reminder"][3] == NAMES
    assert "**cy** died in the night" in "".join(steps["the deadline"][2])
    assert "Day 3" in "".join(steps["the last is ready"][2])
    assert not any(steps[f"flo: {line}"][1] for line in (*TRIES, "/undo"))

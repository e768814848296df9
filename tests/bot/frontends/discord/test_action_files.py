"""Actions that take a file or give one."""

from tests.load.fake_interactions import Upload
from tests.load.in_process import ANN
from tests.rules.games.open_table.sheet_files.samples import as_bytes, knight


async def test_a_sheet_goes_in_and_comes_out_as_an_attachment(discord):
    await discord.do(ANN, "game new", ruleset="table")
    await discord.do(ANN, "game join", character="Mira")
    await discord.do(ANN, "table sheet import", file=Upload("mira.json", as_bytes(knight())))
    since = len(discord.requests)
    await discord.do(ANN, "table sheet export")
    sent = [
        file["filename"]
        for *_, body in discord.requests[since:]
        for file in body.get("data", body).get("attachments", [])
    ]
    assert sent == ["mira.turnpost.json"]

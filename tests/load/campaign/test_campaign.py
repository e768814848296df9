from tests.load.campaign import cast
from tests.load.campaign.measuring import measure


async def test_a_chapter_and_the_ending_are_played_with_no_refusal(tmp_path, monkeypatch):
    monkeypatch.setattr(cast, "SHEETS", 12)
    found = await measure(tmp_path, commands=0, rounds=1)
    assert found.sheets == 12
    assert found.timed["/table use"] == 6  # Five heroes, and the GM.
    assert found.early.keys() == found.late.keys() == found.timed.keys()
    assert all(found.parts.values())

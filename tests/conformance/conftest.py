import pytest
from jinja2 import ChoiceLoader, DictLoader

from bot.commands import registry
from bot.documents import wording
from rules import catalog
from tests.support.setups import TEST_GAMES


@pytest.fixture(autouse=True)
def installed_test_game(request):
    """Makes the bot offer a game that only the tests have, for the length of one of that game's tests."""
    setup = request.getfixturevalue("setup") if "setup" in request.fixturenames else None
    if not setup or setup.name not in TEST_GAMES:
        yield
        return
    templates = wording._ENVIRONMENT
    sheet = DictLoader({f"{setup.name}/sheet.j2": setup.profile.SHEET})
    offered = next(opt for opt in registry.commands()["game new"].opts if opt.name == "ruleset")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(catalog.installed().rulesets, setup.name, setup.ruleset)
        patch.setitem(vars(offered), "choices", catalog.names())
        patch.setattr(templates, "loader", ChoiceLoader([templates.loader, sheet]))
        registry.commands.cache_clear()
        yield
    registry.commands.cache_clear()

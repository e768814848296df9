import pytest

from tests.load.in_process import served


@pytest.fixture
async def discord(tmp_path):
    async with served(tmp_path) as fake:
        yield fake

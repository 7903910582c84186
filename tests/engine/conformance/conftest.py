"""What every registered game must do. A new game is tested here as soon as it is in the registry."""

import pytest

from tests.engine.random_games import TABLES


@pytest.fixture(params=TABLES, ids=str)
def table(request):
    return request.param

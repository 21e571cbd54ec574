import pytest

from helpers import set_language


@pytest.fixture
def chinese():
    set_language("zh")
    yield
    set_language("en")

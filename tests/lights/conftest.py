from contextlib import closing

import pytest

from tests.support.lamps import Controller


@pytest.fixture
def controller():
    with closing(Controller()) as controller:
        yield controller

import os
import signal

import pytest
from hypothesis import settings

from game.ai.compiled import PLAIN_VARIABLE, is_compiled
from game.words import set_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
if not is_compiled():  # Programs that the tests start must agree with them, and begin no build.
    os.environ[PLAIN_VARIABLE] = "1"
# A background job ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, which does not exist yet."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TICTACTOE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language()

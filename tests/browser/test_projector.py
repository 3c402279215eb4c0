"""The page that `tournament --save` writes."""

import os
from pathlib import Path

import pytest

from game.cli.main import main
from game.cli.training import STARTER

NAME = "<b>&amp;bot.py"


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no < in a file's name")
def test_the_games_replay_and_a_bots_name_stays_text(new_tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(NAME).write_text(STARTER)
    assert main(f"tournament {NAME} perfect --games 2 --seed 1 --save out".split()) == 0
    page = new_tab().page
    page.goto((tmp_path / "out" / "index.html").as_uri())
    assert NAME in page.inner_text("table")
    assert page.inner_text("#x") == f"X {NAME}"
    assert page.locator("b").count() == 0
    page.set_viewport_size({"width": 1280, "height": 720})
    assert page.locator("td").first.bounding_box()["height"] > 72  # Few players have large rows.

    marks, result = page.locator("path.X, path.O"), page.inner_text("#result")
    played = marks.count()
    assert played >= 5
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert (marks.count(), page.inner_text("#result")) == (1, f"1 / {played}")
    page.click("#play")
    page.locator("#result", has_text=result).wait_for()
    assert marks.count() == played
    page.keyboard.press("ArrowDown")
    assert page.inner_text("#o") == f"O {NAME}"

import pytest

from game.ui.board import tags
from game.ui.board.view import BoardView
from game.words import LANGUAGES, speaking
from tools.harness.tour import driver_at


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_tag_keeps_its_words_and_stays_inside_its_cell(home, monkeypatch, language):
    drawn = []
    with speaking(language):
        driver = driver_at("analysis", home, (360, 640))
        monkeypatch.setattr(tags, "draw_tag", lambda _, *arguments: drawn.append(arguments))
        driver.scene.draw()
        view = next(each for each in driver.scene.widgets() if isinstance(each, BoardView))
    assert len(drawn) == 7
    for box, tag, text, _ in drawn:
        assert text == tag.words
        assert box.width <= view.layout.planes[0].cell_size - 8

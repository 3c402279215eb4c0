"""Playing without sight. Loading the game is slow, so one page does it all."""

import pytest

from tools.browser.screen_reader import ScreenReader
from tools.browser.sources import axe_script

pytestmark = pytest.mark.browser

# What a screen reader's click is in Chromium: a pointer's events, with no pointer behind them.
POSING_CLICK = """(element) => {
  for (const type of ["pointerdown", "pointerup", "click"]) {
    element.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1 }));
  }
}"""
OVER = "over"


def next_cell(reader):
    """X's choice, or OVER, or None while O thinks.

    The cells are read once, and before the buttons, so that no move can fall between two looks.
    """
    cells = [name.split(", ") for name in reader.names("gridcell")]
    marks = [cell[1] for cell in cells]
    if "Rematch" in reader.names("button"):
        return OVER
    return cells[marks.index("empty")][0] if marks.count("X") == marks.count("O") else None


def play_a_game(reader):
    reader.press("button", "Play Beginner")
    reader.hear("Your move")
    assert reader.focused() == "b2, empty"
    reader.tab.type("ArrowLeft")
    assert reader.focused() == "a2, empty"
    reader.focus("gridcell", "c3")
    reader.tab.type("Enter")
    reader.hear("O plays")
    assert "c3, X" in reader.names("gridcell")
    assert reader.focused() == "c3, X"

    reader.focus("button", "Say the last move")
    reader.tab.type("Enter")
    assert reader.hear("The last move was").endswith("by O.")
    free = next(name[:2] for name in reader.names("gridcell") if "empty" in name)
    reader.press("button", "Type a move")
    reader.tab.page.keyboard.type("z9")
    reader.tab.type("Enter")
    reader.until(lambda: any("off the board" in text for text in reader.names("StaticText")))
    reader.tab.type("Control+a", *free, "Enter")
    reader.hear(f"X plays {free}.")

    while (cell := reader.until(lambda: next_cell(reader))) != OVER:
        reader.press("gridcell", cell)
        reader.hear(f"X plays {cell}.")
    reader.until(
        lambda: any(word in " ".join(reader.heard()) for word in (" win", "beat", "raw", "Nobody"))
    )
    moves = [text for text in reader.heard() if " plays " in text]
    assert len(moves) == len(set(moves)) >= 4
    reader.press("button", "Home")


def follow_the_hints(reader):
    """The second hint puts the focus on the cell."""
    reader.press("button", "Hint")
    reader.until(lambda: reader.heard()[-1].startswith("Look in"))
    reader.press("button", "Hint")
    reader.hear("Play here")
    reader.until(lambda: reader.focused().endswith(", empty, highlighted"))
    cell = reader.focused().removesuffix(", empty, highlighted")
    reader.press("gridcell", cell)
    reader.until(lambda: reader.focused().startswith(("Next", "Finish", "Done")))


def check_tab_leaves_the_page(reader):
    page = reader.tab.page
    # With no window it has no address bar to go on to, so a link stands in for that.
    ends = ("Tab", "Play a friend", "afterend"), ("Shift+Tab", "Player 1", "beforebegin")
    for key, name, side in ends:
        link = "<a href='#'>Outside</a>"
        page.locator("main").evaluate(f'(main) => main.insertAdjacentHTML("{side}", "{link}")')
        reader.focus("button", name)
        reader.tab.type(key)
        reader.tab.pause(0.3)
        assert reader.focused() == "Outside"
        page.get_by_text("Outside").evaluate("(link) => link.remove()")


def check_a_click_counts_once(reader):
    page = reader.tab.page
    reader.focus("button", "Help")
    reader.tab.type("Shift+Tab")
    assert reader.focused() == "Turn the sound off"
    reader.tab.type("Enter")
    assert reader.focused() == "Turn the sound on"
    page.get_by_role("button", name="Turn the sound on").evaluate(POSING_CLICK)
    reader.tab.next_frames()
    box = page.get_by_role("button", name="Turn the sound off").bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    reader.tab.next_frames()
    assert "Turn the sound on" in reader.names("button")
    reader.tab.pause(0.6)


def test_a_game_a_puzzle_and_a_lesson_are_played_through_the_accessibility_tree(desktop):
    reader = ScreenReader(desktop)
    check_tab_leaves_the_page(reader)
    play_a_game(reader)

    reader.press("button", "Today's puzzle")
    follow_the_hints(reader)
    reader.hear("Solved")
    desktop.page.add_script_tag(content=axe_script())
    assert desktop.evaluate("axe.run().then(({ violations }) => violations)") == []
    check_a_click_counts_once(reader)
    reader.press("button", "Back")

    for name in ("3\N{MULTIPLICATION SIGN}3\N{MULTIPLICATION SIGN}3", "Lines in", "Take the"):
        reader.press("button", name)
    while "Lesson finished" not in reader.heard():
        follow_the_hints(reader)
        if "Lesson finished" not in reader.heard():
            reader.press("button", reader.focused())

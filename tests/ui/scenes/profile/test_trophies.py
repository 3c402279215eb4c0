from datetime import timedelta

from game.records import daily_key
from game.rules import VARIANTS, LineKind
from game.ui.scenes.profile.pictures import Calendar, Shelf
from game.ui.scenes.training import progress_of
from game.ui.toolkit import Label
from tools.harness.tour import choose, driver_at, follow

SIZE = 1120, 720


def words(driver):
    return [each.text for each in driver.scene.widgets() if isinstance(each, Label)]


def test_the_shelves_hold_the_crowns_of_whoever_is_playing(home):
    driver = driver_at("player", home, SIZE)
    assert driver.widget("players").describe().name == "Ann, 4 crowns, Change player"
    shelf = next(each for each in driver.scene.widgets() if isinstance(each, Shelf))
    assert shelf.describe().name.endswith("3, 3 crowns, Beginner, Easy, Medium")
    follow(driver, [choose("players", f"player-{driver.context.records.profiles.add('Bo')}")])
    assert driver.widget("players").describe().name == "Bo, 0 crowns, Change player"
    assert {"Win your first crown!", "Solve a puzzle each day"} <= set(words(driver))
    driver.click("play")
    assert len(driver.context.scenes) == 1


def test_what_is_overlooked_is_told_with_one_button_to_practise_it(home):
    driver = driver_at("player", home, SIZE)
    title = VARIANTS["3x3x3"].title()
    assert f"{title}: 4 of your last 5 losses were on lines like this." in words(driver)
    main = [each.key for each in driver.scene.widgets() if getattr(each, "primary", False)]
    assert main == ["practise"]
    driver.click("practise")
    puzzle = driver.scene.puzzle
    assert (puzzle.board, puzzle.line) == (VARIANTS["3x3x3"], LineKind.DIAGONAL_ACROSS_LAYERS)


def test_every_way_to_the_puzzles_leads_there_and_back(home):
    driver = driver_at("player", home, SIZE)
    page = driver.scene
    for key in ("practise", "daily", "puzzles", "run", "mistakes"):
        driver.click(key)
        assert "training" in type(driver.scene).__module__
        driver.context.back_to(page)
        driver.settle()


def test_the_calendar_ends_with_this_week_and_follows_the_streak(home):
    driver = driver_at("player", home, SIZE)
    today = driver.context.records.clock().date()
    [calendar] = (each for each in driver.scene.widgets() if isinstance(each, Calendar))
    assert calendar.days[-7:][today.weekday()] == today
    assert calendar.days[0] == calendar.days[-1] - timedelta(27)
    assert "4-day streak" in words(driver)
    driver.click("daily")
    progress_of(driver.context).record(daily_key(today))
    driver.context.back()
    assert "5-day streak" in words(driver)

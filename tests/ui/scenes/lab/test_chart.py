from game.ai import Tally
from game.ui.scenes.lab.chart import Chart
from game.ui.toolkit import SMALL_BOLD, Box
from game.words import speaking
from tools.harness.driver import Driver

PLACES = Box(0, 0, 400, 200), Box(0, 200, 400, 200)


def frame(canvas, charts, wins):
    """Whether the two charts look alike."""
    canvas.moving = False
    canvas.surface.fill("black")
    results = {0: Tally(losses=9), 50: Tally(wins=wins, losses=9 - wins)}
    for chart, place in zip(charts, PLACES, strict=True):
        chart.showing("Title", results, {}).place(canvas, place)
        chart.draw(canvas)
    upper, lower = (canvas.surface.subsurface(canvas.pixels(place)).copy() for place in PLACES)
    return upper.get_buffer().raw == lower.get_buffer().raw


def test_two_charts_take_new_results_in_successive_frames_and_then_rest(home):
    canvas, charts = Driver(home).context.canvas, (Chart(), Chart())
    assert frame(canvas, charts, wins=0)
    shown = [(frame(canvas, charts, wins=9), canvas.moving) for _ in range(3)]
    assert shown == [(False, True), (True, True), (True, False)]


def test_a_long_legend_shrinks_to_leave_room_for_the_title(home, monkeypatch):
    canvas, drawn = Driver(home).context.canvas, {}
    monkeypatch.setattr(canvas, "text", lambda text, box, *_: drawn.update({text: box}))
    with speaking("es"):
        (chart,) = Chart().showing("vs. Perfecto", {}, {}).place(canvas, Box(0, 0, 344, 200))
        chart.draw(canvas)
    assert drawn["vs. Perfecto"].width >= canvas.text_width("vs. Perfecto", SMALL_BOLD)
    assert "Perdidas" in drawn

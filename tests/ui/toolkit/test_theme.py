import pytest

from game.records import THEME_NAMES
from game.ui.toolkit import THEMES, legible, mix


def contrast(first, second):
    """The ratio that WCAG 2 defines."""

    def luminance(colour):
        shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_itself():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", THEME_NAMES)
def test_text_stands_out_from_every_ground(name):
    theme, least = THEMES[name], 7 if name == "contrast" else 4.5
    grounds = [theme.background, theme.panel, theme.control, theme.slab]
    grounds += [mix(theme.control, theme.text, 0.1), mix(theme.panel, theme.accent, 0.16)]
    pairs = [(ink, ground) for ink in (theme.text, theme.quiet_text) for ground in grounds]
    inks = legible(theme.x), theme.o, theme.accent, theme.hint, theme.right, theme.wrong
    pairs += [(ink, ground) for ink in inks for ground in (*grounds[:3], theme.on_accent)]
    pairs += [("#ffffff", theme.loss)]
    assert [pair for pair in pairs if contrast(*pair) < least] == []


@pytest.mark.parametrize("name", THEME_NAMES)
def test_marks_and_grid_stand_out_from_the_board(name):
    theme = THEMES[name]
    pairs = [(theme.grid, theme.slab), (theme.grid, theme.background), (theme.accent, theme.slab)]
    pairs += [
        (mark, mix(theme.slab, mark, tint)) for mark in (theme.x, theme.o) for tint in (0, 0.14)
    ]
    pairs += [(theme.x, ground) for ground in (theme.background, theme.control)]
    assert [pair for pair in pairs if contrast(*pair) < 3] == []

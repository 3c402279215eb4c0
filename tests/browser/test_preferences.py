import pytest

from game.ui.toolkit import THEMES
from tools.browser.page_words import translations

pytestmark = pytest.mark.browser

BACKGROUND_OF = """(selector) => {
  const { backgroundColor } = getComputedStyle(document.querySelector(selector));
  const channels = backgroundColor.match(/\\d+/g);
  return "#" + channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("");
}"""
SHOW_THE_COVER = "(shown) => { document.querySelector('#cover').hidden = !shown; }"


def test_the_game_and_its_cover_follow_the_system_until_a_theme_is_chosen(new_tab, url):
    tab = new_tab()
    for theme, motion in (("light", "reduce"), ("dark", "no-preference")):
        tab.page.emulate_media(color_scheme=theme, reduced_motion=motion)
        tab.open(url)
        assert tab.ask("context.settings.theme") == theme
        assert tab.ask("context.settings.reduced_motion") is (motion == "reduce")
        tab.page.evaluate(SHOW_THE_COVER, True)
        assert tab.page.evaluate(BACKGROUND_OF, "#cover") == THEMES[theme].background
        tab.page.evaluate(SHOW_THE_COVER, False)
    tab.run("context.change_settings(theme='dark')")
    tab.pause(1)
    tab.page.emulate_media(color_scheme="light")
    tab.reload()
    assert tab.ask("context.settings.theme") == "dark"
    assert tab.page.evaluate(BACKGROUND_OF, "html") == THEMES["dark"].background


def test_the_box_and_the_cover_take_the_chosen_theme_and_text_size(phone):
    phone.run("context.change_settings(theme='contrast', text_size=150)")
    phone.run("context.needs_drawing = True")
    phone.wait_until_true("document.documentElement.dataset.theme === 'contrast'")
    phone.wait_until_kept_for_offline()
    phone.page.add_init_script("delete globalThis.DecompressionStream")  # The game never starts.
    phone.page.reload()
    phone.page.get_by_text("This browser is too old for it.").wait_for()
    for part, colour in ("#cover", "background"), ("dialog", "panel"):
        assert phone.page.evaluate(BACKGROUND_OF, part) == getattr(THEMES["contrast"], colour)
        size = phone.evaluate(f"getComputedStyle(document.querySelector('{part}')).fontSize")
        assert size == "24px"


def test_the_page_speaks_the_browsers_language_until_one_is_chosen_even_while_loading(new_tab, url):
    tab, words = new_tab(), translations()
    tab.page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['es-MX'] })")
    tab.open(url)
    assert tab.evaluate("document.documentElement.lang") == "es"
    assert tab.page.title() == words["es"]["Tic Tac Toe"]
    tab.run("context.change_settings(language='fr'); context.needs_drawing = True")
    tab.wait_until_true("document.documentElement.lang === 'fr'")
    tab.run("from functools import partial; from game.words import sentence; heard = []")
    tab.run("context.jobs.submit(partial(sentence, '{n:.1f}', n=0.5), heard.append); None")
    tab.until("heard == ['0,5']")  # The worker has the language too.
    tab.wait_until_kept_for_offline()
    tab.page.add_init_script("delete globalThis.DecompressionStream")
    tab.page.reload()
    tab.page.get_by_text(words["fr"]["This browser is too old for it."]).wait_for()
    assert tab.evaluate("document.documentElement.lang") == "fr"

import pytest

from game.ui.platform.browser.links import fragment_for, link_in

SITE = "https://example.org/game/"


@pytest.mark.parametrize("link", [f"{SITE}#room=abc", "https://rooms.example.org/#room=abc"])
def test_a_link_to_this_site_or_another_comes_back_from_the_address(link):
    assert link_in(f"{SITE}#{fragment_for(link, SITE)}") == link

"""axe-core on every screen. Each is reached outside the browser, and shown by the page's script."""

import pytest

from tools.browser.sources import axe_script
from tools.harness.listener import Listener
from tools.harness.tour import SCREENS, driver_at, scratch_home

pytestmark = pytest.mark.browser

WITHOUT_PYTHON = """
import { Tree } from "./tree.js";
export function start(cover) {
  globalThis.tree = new Tree({ push() {} });
  cover.lift();
}"""
FAULTS = """async (json) => {
  tree.show(json);
  const { violations } = await axe.run();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""


def test_axe_finds_no_fault_on_any_screen(new_tab, url):
    tab = new_tab()
    stand_in = {"body": WITHOUT_PYTHON, "content_type": "text/javascript"}
    tab.page.route("**/main.js", lambda route: route.fulfill(**stand_in))
    tab.visit(url)
    tab.wait_until_true("globalThis.tree?.show")
    tab.page.add_script_tag(content=axe_script())
    faults = {}
    for screen in SCREENS:
        with scratch_home() as home:
            (tree,) = Listener(driver_at(screen, home, (640, 480))).trees
        faults[screen] = tab.page.evaluate(FAULTS, tree)
    assert {screen: found for screen, found in faults.items() if found} == {}
    # It does look at these elements.
    nameless = tree.replace('"role": "button"', '"role": "slider"')
    assert tab.page.evaluate(FAULTS, nameless)

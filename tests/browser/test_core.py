"""What must work in every browser. Loading the game is slow, so each test covers much."""

import json

import pytest

from tests.support import fingerprints
from tools.browser.server import serving
from tools.browser.site import site_files, write_site
from tools.browser.tab import PATIENCE_SECONDS
from tools.harness.virtual_screen import wait_for

pytestmark = pytest.mark.browser

SPIES = """
globalThis.persistRequests = 0;
if (navigator.storage) navigator.storage.persist = async () => !++globalThis.persistRequests;

globalThis.connections = new Set();
globalThis.losses = 0; // How many of the coming transactions lose their connection half way.
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (names, mode) {
  const begun = transaction.call(this, names, mode);
  connections.add(this);
  if (mode === "readwrite" && losses > 0) {
    losses--;
    queueMicrotask(() => (begun.abort(), this.close()));
  }
  return begun;
};

if (globalThis.sessionStorage?.unannounced) BroadcastChannel.prototype.postMessage = () => {};
"""
CLOSE_CONNECTIONS = "connections.forEach((database) => database.close())"
STORED_FILES = """new Promise((resolve) => {
  indexedDB.open("tictactoe").onsuccess = ({ target: { result: database } }) => {
    const files = database.transaction("files").objectStore("files");
    const [paths, contents] = [files.getAllKeys(), files.getAll()];
    const text = (index) => new TextDecoder().decode(contents.result[index]);
    files.transaction.oncomplete = () =>
      resolve(Object.fromEntries(paths.result.map((path, index) => [path, text(index)])));
    database.close();
  };
})"""
# An iPad differs from a Mac only in its touch points, which it tells the page and not a worker.
APPLE = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
if (globalThis.document) Object.defineProperty(navigator, "maxTouchPoints", { value: %d });
"""
# Pyodide's two uses of WebAssembly's garbage collector: its error marker, and its call trampoline.
GUARDS = """__import__("pyodide.code").code.run_js(
    "({ error, _PyEM_CountArgsPtr }) => `${typeof error === 'symbol'} ${!_PyEM_CountArgsPtr}`"
)(__import__("pyodide_js")._module)"""


@pytest.fixture
def run_first(program, site):
    """Puts a script before Pyodide's, in the page and in the worker."""

    def rewrite(script):
        pyodide = f"{{{script}}}".encode() + program["pyodide.js"]
        write_site(site_files(program | {"pyodide.js": pyodide}), site)

    return rewrite


def files_in_memory(tab):
    files = "filter(type(context.folder.path).is_file, context.folder.path.rglob('*'))"
    return tab.ask(f"{{str(path): path.read_text() for path in {files}}}")


def wait_until_stored(tab):
    wait_for(lambda: tab.evaluate(STORED_FILES) == files_in_memory(tab), PATIENCE_SECONDS)


def play(tab, *cells):
    for cell in cells:
        tab.press_cell(cell)
        tab.until(f"{cell} in moves()")


def start_game(tab, board="3x3", x="human", o="human"):
    tab.start_game(board, x, o)
    tab.until("len(context.scenes) == 2")


def wait_until_displaced(tab):
    tab.wait_until_true("!document.querySelector('#cover').hidden")


def test_a_whole_game_against_the_worker_outlasts_a_reload_with_the_server_gone(any_tab, site):
    with serving(site) as server:
        tab = any_tab().open(server.url)
        tab.wait_until_kept_for_offline()
    start_game(tab, "3x3x3", "human", "perfect")
    play(tab, 0)
    tab.until("len(moves()) == 2")
    played = tab.ask("moves()")
    wait_until_stored(tab)
    tab.open(f"{server.url}?never-fetched")  # So only the service worker can answer.
    tab.press("continue")
    tab.until("len(context.scenes) == 2")
    assert tab.ask("moves()") == played
    while not tab.ask("played().is_over"):
        play(tab, tab.ask("played().position.legal_moves()[0]"))
        tab.until("not scene().runner.move_request()")
    assert tab.ask("played().position.winner") == "O"

    tab.run("import js, pygame")
    tab.until(
        "js.document.querySelector('canvas').getContext('2d')"
        ".getImageData(0, 0, *context.canvas.surface.get_size()).data.to_bytes()"
        " == pygame.image.tobytes(context.canvas.surface, 'RGBA')"
    )
    tab.type("Escape")
    tab.until("len(context.scenes) == 1")
    wait_until_stored(tab)
    pages = [text for path, text in tab.evaluate(STORED_FILES).items() if path.endswith(".jsonl")]
    assert len("".join(pages).splitlines()) == 1


def test_lost_connections_lose_nothing_and_a_finished_game_asks_to_persist(any_tab, url, run_first):
    run_first(SPIES)
    tab = any_tab().open(url)
    start_game(tab)
    for cell, loss in ((0, CLOSE_CONNECTIONS), (3, CLOSE_CONNECTIONS), (1, "window.losses = 1")):
        tab.evaluate(loss)
        play(tab, cell)
        wait_until_stored(tab)
    assert tab.ask("[list(context.notices), context.folder.is_saving]") == [[], True]

    tab.evaluate("window.losses = Infinity")
    play(tab, 4)
    tab.until("not context.folder.is_saving")
    tab.evaluate("window.losses = 0, document.dispatchEvent(new Event('visibilitychange'))")
    tab.until("context.folder.is_saving")
    wait_until_stored(tab)
    assert tab.evaluate("persistRequests") == 0

    play(tab, 2)
    tab.wait_until_true("persistRequests || !navigator.storage")
    tab.run("(context.folder.path / 'players' / context.player.player / 'progress.json').touch()")
    wait_until_stored(tab)
    assert tab.evaluate("persistRequests") <= 1


def test_a_tab_that_reconnects_does_not_take_the_game_from_a_later_one(any_tab, url, run_first):
    run_first(SPIES)
    first = any_tab().open(url)
    first.evaluate(CLOSE_CONNECTIONS)
    second = any_tab().open(url)
    wait_until_displaced(first)

    second.evaluate(CLOSE_CONNECTIONS)
    first.evaluate("sessionStorage.unannounced = true")
    first.reload()
    second.run("(context.folder.path / 'late').touch()")
    wait_until_displaced(second)
    first.run("(context.folder.path / 'owned').touch()")
    wait_until_stored(first)
    assert "/data/late" not in first.evaluate(STORED_FILES)


def guards_of_page_and_worker(tab):
    tab.run(
        "from functools import partial\n"
        f"decide, answers = partial(eval, {GUARDS!r}, {{}}), []\n"
        "context.jobs.submit(decide, answers.append); None"
    )
    tab.until("answers")
    return tab.ask("[decide(), *answers]")


def test_on_an_ipad_the_worker_is_guarded_like_the_page(any_tab, url, run_first):
    run_first(APPLE % 5)
    assert guards_of_page_and_worker(any_tab().open(url)) == ["true true"] * 2


def test_on_a_mac_neither_is_guarded(new_tab, url, run_first):
    run_first(APPLE % 0)
    assert guards_of_page_and_worker(new_tab().open(url)) == ["false false"] * 2


def test_the_compiled_searches_agree_with_their_source_node_for_node(desktop):
    for file in fingerprints.FILES:
        compiled, answers = json.loads(desktop.ask(fingerprints.expression(file)))
        assert compiled
        assert answers == fingerprints.fingerprint(file, plain=True), file.stem

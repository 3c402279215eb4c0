"""A tournament as one page for a projector: the table, and games that replay. It loads nothing."""

import json
from collections.abc import Sequence
from html import escape

from game.ai.bots.tournament import BoutGame, Standing
from game.rules import Board, Position
from game.words import language, sentence

_MOST_GAMES, _MOST_OF_A_PAIR = 20_000, 100

_STYLE = """
:root { color-scheme: light dark; font: clamp(15px, 1.45vw, 40px)/1.3 system-ui, sans-serif;
  --ground: #f3efff; --panel: #fff; --tile: #ebe6fd; --ink: #1f1a45; --quiet: #514a7d;
  --accent: #5f3de0; --X: #c94f00; --O: #0868b3; --gold: #ffd95e }
@media (prefers-color-scheme: dark) { :root {
  --ground: #17153a; --panel: #221f4e; --tile: #302c64; --ink: #f5f3ff; --quiet: #c3bfe8;
  --accent: #bfaeff; --X: #ffa552; --O: #4fc8f4; --gold: #6b5200 } }
body { margin: 1rem; background: var(--ground); color: var(--ink); overflow-wrap: anywhere }
h1 { font-size: 1.6rem; margin: 0 0 .8rem } h2 { font-size: 1.2rem; margin: 0 }
p { color: var(--quiet); margin: .5rem 0 } #result { min-height: 1.3em; font-weight: 600 }
main { display: flex; flex-wrap: wrap; gap: 1rem }
section { background: var(--panel); border-radius: 1rem; padding: 1rem; overflow: auto;
  flex: 9 1 24rem; max-height: calc(100vh - 6.9rem) }
#replay { flex: 1 1 19rem; text-align: center }
table { border-collapse: collapse; width: 100%; overflow-wrap: normal; font-size: .9rem }
th, td { padding: .15rem .2rem; text-align: center; white-space: nowrap; height: 2.4rem }
tr + tr { border-top: 2px solid var(--tile) } tr:first-child { color: var(--quiet) }
tr > :nth-child(2) { text-align: left; font-weight: 600; white-space: normal; min-width: 8rem;
  overflow-wrap: anywhere; position: sticky; left: -1rem; background: var(--panel) }
tr:first-child > * { white-space: normal }
button { font: inherit; color: inherit; background: var(--tile); border: 0; cursor: pointer;
  border-radius: .5rem; min-width: max(44px, 2.3rem); min-height: max(44px, 2.3rem) }
@media (pointer: fine), (pointer: none) { table:has(tr:nth-child(8)) { font-size: .7rem;
  :is(td, th, button) { height: 1.5rem; min-height: 0; min-width: 1.5rem; padding: 1px 2px }
  td:nth-child(2) { min-width: 6rem } } }
@media (min-width: 1000px) { table:not(:has(tr:nth-child(6))) {
  td { font-size: 1.15rem; height: 4.6rem } button { min-width: 2.8rem; min-height: 2.8rem } } }
button:hover { filter: brightness(.92) } button:active { filter: brightness(.8) }
:focus-visible { outline: 3px solid var(--ink); outline-offset: 1px }
#play, [aria-current=true] { background: var(--accent); color: var(--panel); font-weight: 600 }
#play { min-width: 6rem } nav { display: flex; gap: .4rem; justify-content: center }
#games { justify-content: safe center; margin-top: .4rem; overflow: auto; padding: 4px }
#board { display: flex; flex-wrap: wrap; gap: .3rem 7%; margin: .6rem auto 0;
  justify-content: center; max-width: 46vh }
figure { margin: 0; flex: 0 1 var(--layer) } figcaption { font-size: .7rem; color: var(--quiet) }
svg { display: block; fill: none; stroke-width: 1.3; stroke-linecap: round }
rect { fill: var(--tile) } .last { stroke: var(--accent); stroke-width: .5 }
.won { fill: var(--gold) } .X { color: var(--X) } .O { color: var(--O) }
path { stroke: currentColor }
"""

_SCRIPT = """
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const SHAPES = { X: "m2.6 2.6 4.8 4.8m0-4.8-4.8 4.8", O: "m2.2 5a2.8 2.8 0 1 1 0 .01z" };
let games = [], index = 0, shown = 0, timer = 0;

function draw() {
  const { x, o, moves, result, won } = games[index], over = shown === moves.length;
  $("x").textContent = `X ${data.names[x]}`;
  $("o").textContent = `O ${data.names[o]}`;
  $("result").textContent = over ? result : `${shown} / ${moves.length}`;
  for (const cell of document.querySelectorAll("[data-cell]")) {
    const number = +cell.dataset.cell, turn = moves.slice(0, shown).indexOf(number);
    const [tile, path] = cell.children, mark = turn < 0 ? "" : "XO"[turn % 2];
    path.setAttribute("d", mark && `M0 0${SHAPES[mark]}`);
    path.setAttribute("class", mark);
    tile.classList.toggle("last", turn >= 0 && turn === shown - 1);
    tile.classList.toggle("won", over && won.includes(number));
  }
}
function go(move, playing) {
  clearTimeout(timer);
  shown = Math.max(0, Math.min(move, games[index].moves.length));
  timer = playing && shown < games[index].moves.length && setTimeout(go, 700, shown + 1, true);
  $("play").textContent = timer ? data.pause : data.play;
  draw();
}
function mark(buttons, chosen) {
  for (const each of buttons) each.setAttribute("aria-current", each === chosen);
}
function chooseGame(number) {
  index = (number + games.length) % games.length;
  mark($("games").children, $("games").children[index]);
  $("games").children[index].scrollIntoView({ block: "nearest", inline: "nearest" });
  go(Infinity);
}
function choosePair(button) {
  games = data.pairs[button.dataset.pair];
  mark(pairs, button);
  $("games").replaceChildren(...games.map((game, number) => Object.assign(
    document.createElement("button"),
    { textContent: game.number, title: game.result, onclick: () => chooseGame(number) })));
  chooseGame(0);
}
const play = () => go(shown < games[index].moves.length ? shown : 0, !timer);
const back = () => go(shown - 1), next = () => go(shown + 1);
const KEYS = {
  ArrowLeft: back, ArrowRight: next, p: play, P: play, Home: () => go(0), End: () => go(Infinity),
  ArrowUp: () => chooseGame(index - 1), ArrowDown: () => chooseGame(index + 1),
};
const pairs = document.querySelectorAll("[data-pair]");
for (const button of pairs) button.onclick = () => choosePair(button);
if (pairs.length) {
  $("back").onclick = back;
  $("play").onclick = play;
  $("next").onclick = next;
  onkeydown = (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key]();
  };
  choosePair(pairs[0]);
} else $("replay").remove();
"""


def games_shown(pairs: int) -> int:
    """How many of each pair's games the page holds, so that it stays quick to open."""
    return min(_MOST_OF_A_PAIR, _MOST_GAMES // pairs)


def projector_page(
    board: Board,
    words: Sequence[str],
    standings: Sequence[Standing],
    rows: Sequence[Sequence[str]],
    games: Sequence[BoutGame],
) -> str:
    """`words` are a title and then notes. `rows` are headings, then a row for each standing."""
    pairs: dict[str, list[dict[str, object]]] = {}
    for game in sorted(games):
        pairs.setdefault(_pair_key(game.x.number, game.o.number), []).append(_replay(board, game))
    names = {row.entrant.number: row.entrant.name for row in standings}
    data = {"names": names, "pairs": pairs, "play": sentence("Show me"), "pause": sentence("Pause")}
    # With no "<" in it, no name can end the element that holds it.
    script_data = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    title, *notes = map(escape, words)
    back, forward = escape(sentence("Back one step")), escape(sentence("Forward one step"))
    advice = sentence(
        "Choose a score to see its games. Left and Right step, Up and Down change the game, "
        "and P plays it."
    )
    return f"""<!doctype html><html lang="{language()}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title><style>{_STYLE}</style>
<h1>{title}</h1><main><section><table>{_table(standings, rows, set(pairs))}</table>
{"".join(f"<p>{note}</p>" for note in (*notes, escape(advice)))}</section>
<section id="replay"><h2><span id="x" class="X"></span> · <span id="o" class="O"></span></h2>
{_empty_board(board)}<p id="result" aria-live="polite"></p>
<nav><button id="back" aria-label="{back}">←</button><button id="play"></button>
<button id="next" aria-label="{forward}">→</button></nav><nav id="games"></nav></section></main>
<script id="data" type="application/json">{script_data}</script><script>{_SCRIPT}</script></html>
"""


def _pair_key(*numbers: int) -> str:
    return "-".join(map(str, sorted(numbers)))


def _replay(board: Board, game: BoutGame) -> dict[str, object]:
    end, winner = Position.after(board, game.moves), game.winner
    result = sentence("{side} wins.", side=winner) if winner else sentence("A draw.")
    if end.points and end.is_over:
        result = board.describe_ending(end)
    return {
        "number": game.number + 1,
        "x": game.x.number,
        "o": game.o.number,
        "moves": game.moves,
        "won": sorted({cell for line in end.winning_lines for cell in line}),
        "result": f"{result} {game.forfeit}".strip(),
    }


def _table(standings: Sequence[Standing], rows: Sequence[Sequence[str]], pairs: set[str]) -> str:
    """A row ends with its scores against each player, which are buttons where there are games."""
    lines = ["".join(f"<th>{escape(text)}</th>" for text in rows[0])]
    for one, row in zip(standings, rows[1:], strict=True):
        cells = list(map(escape, row))
        for column, other in enumerate(standings, len(row) - len(standings)):
            if (key := _pair_key(one.entrant.number, other.entrant.number)) in pairs:
                title = escape(f"{one.entrant.name} · {other.entrant.name}")
                cells[column] = f'<button data-pair="{key}" title="{title}">{row[column]}</button>'
        lines.append("".join(f"<td>{cell}</td>" for cell in cells))
    return "".join(f"<tr>{line}</tr>\n" for line in lines)


def _empty_board(board: Board) -> str:
    """A figure for each layer."""
    steps, figures = range(board.side), []
    for layer in range(board.layers):
        cells = "".join(
            f'<g data-cell="{board.cell_at(layer, row, column)}" '
            f'transform="translate({10 * column} {10 * row})">'
            '<rect x=".4" y=".4" width="9.2" height="9.2" rx="1.4"/><path/></g>'
            for row in steps
            for column in steps
        )
        name = escape(board.layer_name(layer)) if board.is_cube else ""
        svg = f'<svg viewBox="0 0 {10 * board.side} {10 * board.side}">{cells}</svg>'
        figures.append(f"<figure>{svg}<figcaption>{name}</figcaption></figure>")
    style = f"--layer: {46 if board.is_cube else 100}%"
    return f'<div id="board" style="{style}">{"".join(figures)}</div>'

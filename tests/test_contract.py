"""What must hold of every board, under every rule set, with every strategy."""

import json
import pickle
from functools import cache
from random import Random, getstate

import pytest

from game import GameOverError, MoveError, TicTacToeService, create_strategy
from game.ai import assess, pick
from game.ai.learning.strategies import LEARNER_NAMES, STRATEGY_NAMES, plays
from game.cli.main import main
from game.coach import Review, findings, hint
from game.online.codes import read_codes
from game.rules import VARIANTS, GameRecord, Position, symmetries
from game.rules.game_text import write_game
from game.ui.scenes.review import ReviewScene
from tests.support.matches import counts, records_in, running
from tests.support.playing import playing
from tests.support.positions import read_game
from tools.harness.tour import choose

each_board = pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
each_strategy = pytest.mark.parametrize("name", STRATEGY_NAMES)


@cache
def random_game(board, seed=1):
    rng, game = Random(seed), TicTacToeService(board.size, board.rules.name)
    while not game.is_game_over:
        game.make_move(pick(rng, game.legal_moves()))
    return GameRecord(board, game.moves)


def some_positions(board):
    """For both sides, in no game's order. Late ones keep the strongest search short."""
    late = [random_game(board, seed).positions[-back] for seed in (1, 2) for back in (2, 3)]
    return [*late, Position(board)]


@each_board
@each_strategy
def test_a_strategy_moves_legally_and_repeats_with_its_seed_or_else_refuses(board, name, home):
    positions, shared_rng = some_positions(board), getstate()
    if not plays(name, board):
        assert name in LEARNER_NAMES
        with pytest.raises(ValueError, match=name):
            create_strategy(name).choose_move(positions[0])
        return
    first, again = (list(map(create_strategy(name, 7).choose_move, positions)) for _ in range(2))
    assert first == again
    for position, move in zip(positions, first, strict=True):
        assert type(move) is int
        assert move in position.legal_moves()
    assert getstate() == shared_rng
    assert not home.exists()
    with pytest.raises(GameOverError):
        create_strategy(name).choose_move(random_game(board).end)


@each_strategy
def test_one_strategy_object_moves_between_boards(name):
    strategy = create_strategy(name)
    for board in [board for board in VARIANTS.values() if plays(name, board)] * 2:
        position = some_positions(board)[0]
        assert strategy.choose_move(position) in position.legal_moves()


@each_board
def test_exactly_the_legal_moves_are_accepted(board):
    for position in random_game(board).positions:
        assert bool(position.legal_moves()) != position.is_over
        for cell in set(range(board.cell_count)).difference(position.legal_moves()):
            with pytest.raises(MoveError):
                position.play(cell)


@each_board
def test_a_symmetry_gives_a_legal_game_with_the_same_end(board):
    record = random_game(board)
    for symmetry in symmetries(board):
        end = Position.after(board, [symmetry[cell] for cell in record.moves])
        assert (end.is_over, end.winner, end.scores) == (True, record.end.winner, record.end.scores)


@each_board
def test_a_game_keeps_its_rules_as_text_on_disk_and_in_another_process(board, home):
    record = random_game(board)
    assert read_game(write_game(record)) == pickle.loads(pickle.dumps(record)) == record
    running(records_in(home), " ".join(map(str, record.moves)), o="easy", board=board.name)
    saved = records_in(home)
    [game] = saved.games
    assert game.position == game.record.end == record.end
    assert [name for name in VARIANTS if any(counts(saved, board=name))] == [board.name]


@each_board
def test_the_coach_suggests_legal_moves_and_knows_the_result(board):
    record = random_game(board)
    for position in record.positions[-4:-1]:
        assert hint(position).move in position.legal_moves()
    review = Review(record)
    for finding, _ in zip(findings(record), range(4), strict=False):
        review.add(finding)
    assert review.assessments[len(record.moves)].winner is record.end.winner
    assert assess(record.end).proven


@each_board
def test_the_commands_take_it(board, capsys):
    def run(arguments):
        flags = f"--board {board.size} --rules {board.rules.name} --json"
        assert main(f"{arguments} {flags}".split()) == 0
        return json.loads(capsys.readouterr().out)

    record = random_game(board)
    analysed = run("analyse " + " ".join(map(str, record.moves)))
    assert (analysed["verdict"], analysed["best_move"]) == (record.end.winner or "draw", None)
    played = run("arena --x easy --o random --games 3 --seed 1")
    assert (played["board"], played["rules"], played["games"]) == (board.size, board.rules.name, 3)


@each_board
def test_the_window_plays_hints_reviews_and_shares_it(board, home):
    record, driver = random_game(board), playing(home, board.name)
    *moves, last = record.moves
    for cell in moves:
        driver.scene.runner.play(cell)
    driver.wait(1)
    driver.press("h")
    driver.until(lambda: driver.scene.view.picture.rings)
    assert set(driver.scene.view.picture.rings) & set(record.positions[-2].legal_moves())
    driver.scene.runner.play(last)
    driver.wait(3)
    assert driver.scene.game.position == record.end
    driver.click("review")
    driver.wait(0.1)
    assert isinstance(driver.scene, ReviewScene)
    choose("share", "copy-code")(driver)
    [shared], _ = read_codes(driver.clipboard.text)
    assert (shared.board, shared.moves) == (board, record.moves)

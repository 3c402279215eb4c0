from hypothesis import given
from hypothesis import strategies as st

from game import TicTacToeService
from game.play.match import Match
from game.rules.position import Player

X_WINS = "a1 a2 b1 b2 c1"
DRAW = "b2 a1 c1 a3 a2 c2 b1 b3 c3"


def match_after(moves, seats=("human", "human")):
    match = Match(TicTacToeService(), seats, seed=1)
    play(match, moves)
    return match


def play(match, moves):
    for move in moves.split():
        match.game.make_move(move)


def test_a_rematch_swaps_sides_and_wins_follow_the_player():
    match = match_after(X_WINS, ("human", "easy"))
    match.next_game()
    assert (match.who_plays(Player.X), match.score) == ("easy", (1, 0, 0))
    play(match, X_WINS)
    match.next_game()
    play(match, DRAW)
    assert (match.who_plays(Player.X), match.score) == ("human", (1, 1, 1))


def test_starting_an_unfinished_game_again_keeps_the_sides():
    match = match_after("a1", ("human", "easy"))
    match.next_game()
    assert (match.who_plays(Player.X), match.game.moves, match.score) == ("human", (), (0, 0, 0))


def test_undo_and_redo_cannot_count_a_win_twice():
    match = match_after(X_WINS)
    match.undo()
    assert match.score == (0, 0, 0)
    match.redo()
    assert match.score == (1, 0, 0)


def test_the_ais_opening_move_cannot_be_undone():
    match = match_after("a1 a2 b1", ("easy", "human"))
    match.undo()
    match.undo()
    assert match.game.moves == (0,)
    assert not match.can_undo


@given(
    st.sampled_from([("human", "easy"), ("easy", "human")]),
    st.sampled_from([X_WINS, DRAW]),
    st.lists(st.sampled_from([Match.undo, Match.redo])),
)
def test_against_the_ai_undo_and_redo_stop_on_the_players_turn(seats, moves, steps):
    match = match_after(moves, seats)
    for step in steps:
        step(match)
        assert match.awaits_human or match.game.is_game_over


def test_undo_does_not_reroll_the_ai_but_a_new_game_does():
    match = match_after("a1", ("human", "easy"))
    first = match.move_request()
    match.undo()
    play(match, "a1")
    assert match.move_request() == first
    match.next_game()
    play(match, "a1")
    assert match.move_request() != first


@given(st.integers(1, 3), st.booleans())
def test_undo_takes_back_new_however_often_it_was_pressed(presses, ai_opens):
    match = match_after("a1 b2 c3", ("easy", "human") if ai_opens else ("human", "easy"))
    for _ in range(presses):
        match.next_game()
        play(match, "b1" if ai_opens else "")
    match.undo()
    assert match.game.moves == (0, 4, 8)


def test_undo_does_not_take_back_a_rematch_or_a_game_that_was_played_in():
    match = match_after(X_WINS)
    match.next_game()
    assert not match.can_undo
    play(match, "a1")
    match.next_game()
    play(match, "b2")
    match.undo()
    assert (match.game.moves, match.can_undo) == ((), False)

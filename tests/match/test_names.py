import pytest

from game.match import describe_pairing, describe_result, person_name
from game.rules import VARIANTS, Player
from game.seats import GUEST, REMOTE, Pairing, Seat

BOARD, ME, ANN = VARIANTS["3x3"], Seat(player="me"), Seat(name="Ann", player="ann")


@pytest.mark.parametrize("first", Player)
@pytest.mark.parametrize(
    ("x", "o", "said"),
    [
        (ME, Seat("easy"), "Player 1 (X) v Easy (O)"),
        (ME, Seat(player=REMOTE), "Player 1 (X) v Friend (O)"),
        (Seat(player=GUEST), ME, "Player 2 (X) v Player 1 (O)"),
        (ANN, Seat(player=GUEST), "Ann (X) v Player 2 (O)"),
        (ANN, ME, "Ann (X) v Player 1 (O)"),
    ],
)
def test_a_person_has_one_name_whoever_they_meet_and_whoever_began(x, o, said, first):
    assert describe_pairing(Pairing(x, o, first), BOARD) == said
    assert said.startswith(person_name(x))


def test_a_sentence_to_a_lone_player_still_says_you():
    assert describe_result(Pairing(ME, Seat("easy")), Player.X, BOARD) == "You win!"


def test_two_players_with_no_name_are_told_apart():
    pairing = Pairing(ME, Seat(player="restored"))
    assert describe_pairing(pairing, BOARD) == "Player 1 (X) v Player 2 (O)"

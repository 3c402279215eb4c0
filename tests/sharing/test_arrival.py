from random import Random

import pytest

from game.play.saved_matches import SavedMatches
from game.players.seats import Seat
from game.rules.board import VARIANTS
from game.rules.position import Player
from game.sharing.arrival import Fit, accept, arrivals
from game.sharing.runner import MessageRunner
from game.sharing.stored import MessageGames, turn_of
from game.sharing.wording import describe_doubt
from game.storage.folder import DataFolder


@pytest.mark.parametrize("seed", range(4))
def test_any_code_in_any_order_is_taken_once_and_costs_no_stored_move(home, seed):
    rng, turns = Random(seed), []
    stores = [SavedMatches(DataFolder(home / name, pytest.fail)) for name in "ab"]
    games = [
        MessageGames(saved).begin(VARIANTS["3x3"], Seat(), side, identity=7)
        for saved, side in zip(stores, Player, strict=True)
    ]

    def stored(saved):
        return [match.game.moves for match in MessageGames(saved).find(7, VARIANTS["3x3"])]

    for _ in range(60):
        who, luck = rng.randrange(2), rng.random()
        saved, match = stores[who], games[who]
        runner = MessageRunner(match, saved)
        if luck < 0.1:
            runner.undo()
        elif luck < 0.12 and match.game.moves:
            runner.resign()
        elif match.awaits_person:
            runner.play(rng.choice(match.position.legal_moves()))
        elif match.is_unsent:
            runner.mark_sent()
            turns.append(turn_of(match.game_id, match.record, match.pairing, match.resigned))
        else:
            turn, before = rng.choice(turns[-3:]), stored(saved)
            (arrival,) = arrivals(saved, Seat(), [turn])
            games[who] = arrival.match
            if arrival.fit in (Fit.AHEAD, Fit.CHANGED):
                assert all(describe_doubt(arrival))
            if arrival.fit in (Fit.NEXT, Fit.AHEAD, Fit.CHANGED):
                games[who] = accept(saved, arrival)
                assert arrivals(saved, Seat(), [turn])[0].fit in (Fit.SAME, Fit.OWN)
            after = stored(saved)
            assert all(any(now[: len(then)] == then for now in after) for then in before)

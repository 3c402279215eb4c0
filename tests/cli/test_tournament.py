import json
import re
from itertools import combinations, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.bots import process
from game.ai.bots.tournament import MEAN_RATING, BoutGame, CrossTable, entrants_of, pairs_of
from game.cli import contests
from game.cli.projector import projector_page
from game.rules import VARIANTS, Player, Position


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(contests, "usable_cores", lambda: 1)
    Path("empty.py").touch()
    Path("wrong.py").write_text("def choose_move(position): return 99")


def test_bots_that_never_move_are_disqualified_and_change_no_rating(cli):
    options = "--games 10 --seed 1"
    alone = cli.json(f"tournament easy random {options}")
    command = f"tournament easy random empty.py wrong.py {options}"
    result = json.loads(cli.run(f"{command} --json")[1])
    assert (alone["disqualified"], result["disqualified"]) == ([], ["empty.py", "wrong.py"])
    assert result["standings"] == alone["standings"]
    assert "wrong.py made no move, so it is disqualified" in cli.run(command)[1]


def test_a_player_whose_only_opponent_is_disqualified_stays_unrated(cli):
    command = "tournament empty.py random --games 1"  # Random never gets a turn either.
    (row,) = json.loads(cli.run(f"{command} --json")[1])["standings"]
    assert (row["name"], row["score"], row["rating"], row["wins"]) == ("random", None, None, 0)
    assert cli.run(command)[1].splitlines()[2].split() == ["1", "random", "-", "-", "-", "-"]


def test_a_tournament_in_which_nobody_moves_says_so(cli):
    status, out, _ = cli.run("tournament empty.py wrong.py --games 2")
    assert (status, out.count("disqualified"), len(out.splitlines())) == (0, 2, 3)


@pytest.mark.parametrize("played", [0, 3, 14])
def test_ctrl_c_prints_the_standings_so_far(cli, monkeypatch, played):
    def interrupted(bouts, faults, play=contests.play_bouts):
        yield from islice(play(bouts, faults), played)
        raise KeyboardInterrupt

    monkeypatch.setattr(contests, "play_bouts", interrupted)
    command = "tournament random perfect easy hard --games 10 --seed 1"
    status, out, err = cli.run(f"{command} --json")
    result = json.loads(out)
    assert (status, err, result["games"], result["interrupted"]) == (130, "", played, True)
    rows = result["standings"]
    assert sum(row["wins"] + row["draws"] + row["losses"] for row in rows) == 2 * played
    assert (rows[-1]["name"], rows[-1]["rating"]) == ("hard", None)
    assert cli.run(command)[1].endswith(f"Games played: {played} of 60.\n")


ENTRANTS = entrants_of("abcdef")


@settings(max_examples=25)
@given(st.lists(st.tuples(st.permutations(ENTRANTS), st.sampled_from([*Player, None])), max_size=9))
def test_any_part_of_a_tournament_has_standings(games):
    table = CrossTable(ENTRANTS)
    for (x, o, *_), winner in games:
        table.add(BoutGame(0, x, o, (0, 1), winner))
    rows = table.standings()
    rated = [row for row in rows if row.rating is not None]
    assert rows[: len(rated)] == sorted(rated, key=lambda row: -row.rating)
    assert bool(rated) == bool(games)
    assert abs(sum(row.rating - MEAN_RATING for row in rated)) <= len(rated) / 2
    assert all(row.tally.games and row.interval[0] < row.rating for row in rated)


@pytest.mark.parametrize("cores", [1, 2, 3, 4, 7, 8, 16])
def test_100_bots_start_no_more_processes_for_each_pair_than_20(cores):
    def starts_for_each_pair(bots):
        entrants = entrants_of([f"{number}.py" for number in range(bots)])
        pairs, started = pairs_of(entrants), set()
        assert sorted(pairs) == list(combinations(entrants, 2))
        for core in range(cores):
            for pair in pairs[core::cores]:
                started.update(process.process_for(each.who, 0) for each in pair)
            process.close_all()
        return len(started) / len(pairs)

    assert starts_for_each_pair(100) <= starts_for_each_pair(20)


def data_in(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page)[1])


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_the_saved_page_has_every_cell_and_each_game_to_its_end(cli, board):
    options = f"--board {board.size} --rules {board.rules.name} --games 3 --seed 1 --save out"
    assert cli.run(f"tournament random random {options}")[0] == 0
    page = Path("out/index.html").read_text(encoding="utf-8")
    (games,) = data_in(page)["pairs"].values()
    assert [(game["number"], game["x"]) for game in games] == [(1, 0), (2, 1), (3, 0)]
    assert all(Position.after(board, game["moves"]).is_over for game in games)
    assert (page.count("<g data-cell"), page.count("<button data-pair")) == (board.cell_count, 2)
    assert not re.search(r"src=|href=|url\(", page)


@given(st.text("<>/&\"'!-s ", max_size=8))
@settings(max_examples=20, derandomize=True)
def test_markup_in_a_name_stays_text_on_the_page(extra):
    def page_for(name):
        table = CrossTable(entrants := entrants_of([name, "random"]))
        table.add(game := BoutGame(0, *entrants, (4, 0), Player.O, f"{name}: it broke"))
        rows = contests._standings_rows(standings := table.standings(), table)
        return projector_page(VARIANTS["3x3"], [name, name], standings, rows, [game])

    name = f'"></script><img src=x onerror=alert(1)><!--{extra}.py'
    page, plain = page_for(name), page_for("plain.py")
    assert re.findall(r"<[^\s>]*", page) == re.findall(r"<[^\s>]*", plain)
    assert data_in(page)["names"]["0"] == name

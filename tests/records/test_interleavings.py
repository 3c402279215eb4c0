"""Any order of playing, undoing, renaming, deleting, backing up and restoring, on two devices."""

from datetime import datetime, timedelta, timezone
from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from game.match import MatchRunner
from game.records import counted_for
from game.steps import finish
from tests.support.matches import backup_of, records_in, restored, running

ACTS = [
    *["move"] * 6,
    *["finish"] * 3,
    *["undo", "redo", "next_game", "take_hint", "resign", "another", "continue", "restart"],
    *["rename", "delete", "reset", "back up", "restore"],
]


class Device:
    def __init__(self, home, rng):
        self.home, self.rng = home, rng
        self.restart()

    def clock(self):
        """It jumps to and fro."""
        return datetime(2026, 6, 1, tzinfo=timezone.utc) + timedelta(self.rng.uniform(-99, 99))

    def restart(self):
        self.records = records_in(self.home, clock=self.clock)
        self.another()

    def another(self):
        me, friend = self.rng.sample([each.seat for each in self.records.profiles] * 2, 2)
        others = ["easy", "rival", *([friend] if friend != me else [])]
        self.runner = running(self.records, x=me, o=self.rng.choice(others), rated=True)

    def act(self, act, backups):
        rng, runner, records = self.rng, self.runner, self.records
        player = rng.choice(list(records.profiles)).id
        games = list(records.games_of(player))
        if act in ("move", "finish"):
            while not runner.game.is_over:
                runner.play(rng.choice(runner.game.position.legal_moves()))
                if act == "move":
                    break
        elif act == "continue":
            self.runner = MatchRunner(rng.choice(games), records) if games else runner
        elif act == "rename":
            records.profiles.rename(player, f"Name {rng.random():.6}")
        elif act == "delete":
            for game in rng.sample(games, bool(games)):
                records.delete_game(player, game)
            self.another()
        elif act == "reset":
            records.reset_statistics(player)
        elif act == "back up":
            backups.append(backup_of(records, self.home.parent / f"{len(backups)}.json"))
        elif act == "restore":
            restored(records, rng.choice(backups))
            self.another()
        else:
            getattr(self if act in ("another", "restart") else runner, act)()


def rated(records):
    """For each player, the ids of their rated games."""
    results = (finish(records.career(each.id)).results["3x3"].values() for each in records.profiles)
    return [{each.id for each in some if each.rated} for some in results]


def view(records):
    """All that the players are shown, whatever their ids on this device."""
    return [
        (
            [each.rating for each in finish(records.career(profile.id)).ratings["3x3"]],
            sorted((game.id, str(game.outcome)) for game in counted_for(profile.id, records.games)),
            [
                (game.id, game.moves, MatchRunner(game, records).score)
                for game in records.listed(profile.id)
            ],
        )
        for profile in records.profiles
    ]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.booleans(), st.sampled_from(ACTS)), min_size=30, max_size=60),
    st.integers(),
)
def test_no_game_is_lost_and_both_devices_come_to_agree(acts, seed):
    with TemporaryDirectory() as name:
        folder, rng = Path(name), Random(seed)
        first = records_in(folder / "a")
        first.profiles.rename(first.profiles[""].id, "Ann")
        first.profiles.add("Bob")
        backups = [backup_of(first, folder / "first.json")]
        restored(records_in(folder / "b"), backups[0])
        devices, endings = [Device(folder / each, rng) for each in "ab"], set()
        for on_second, act in acts:
            device = devices[on_second]
            before = rated(device.records)
            device.act(act, backups)
            assert all(then <= now for then, now in zip(before, rated(device.records), strict=True))
            if (game := device.runner.game).is_over:
                endings.add((game.id, game.moves, game.outcome))
        last = [backup_of(each.records, folder / f"last-{each.home.name}.json") for each in devices]
        for device, backup in zip(devices, reversed(last), strict=True):
            restored(device.records, backup)
        ours, theirs = (records_in(each.home) for each in devices)
        assert view(ours) == view(theirs)
        assert len({each.name for each in ours.profiles}) == len(list(theirs.profiles)) == 2
        assert endings <= {(game.id, game.moves, game.outcome) for game in ours.games}
        views = []
        for number, order in enumerate(permutations(last)):
            for backup in order:
                restored(records_in(folder / str(number)), backup)
            views.append(view(records_in(folder / str(number))))
        assert views == [view(ours)] * 2


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([act for act in ACTS if act != "restore"]), min_size=30, max_size=60),
    st.integers(),
)
def test_every_game_that_was_begun_is_stored_as_it_was_left(acts, seed):
    with TemporaryDirectory() as name:
        device, left = Device(Path(name, "home"), Random(seed)), {}
        for act in acts:
            device.act(act, [])
            if (game := device.runner.game).has_begun:
                left[game.id] = game.moves, game.undone
        stored = {(game.id, (game.moves, game.undone)) for game in records_in(device.home).games}
        ended = {game.id for game in device.records.games if game.is_over}
        # Rematch and Resign fill the board of a game that nobody can win.
        assert all(each in stored or each[0] in ended for each in left.items())

from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.lights import ChannelMap, Wiring, WiringError, load_wiring, read_wiring
from game.rules import BOARDS

SAMPLE = Path(__file__).parents[1] / "samples" / "wiring-1.txt"
FLAT, SMALL, LARGE = BOARDS.values()
HANGING = Wiring(LARGE, 3, 1, "down", "yes", "GRB", (1, 2), brightness=0.4)


def wired(text):
    return read_wiring(text.replace("|", "\n"), "file")


@pytest.mark.parametrize("board", BOARDS.values())
def test_by_default_cell_n_starts_at_channel_3n_plus_1(board):
    found = [Wiring().addresses(slot) for slot in Wiring().slots(board)]
    assert found == [[(1, 3 * n + 1)] for n in range(board.cell_count)]


@pytest.mark.parametrize(
    ("text", "board", "chain"),
    [
        ("serpentine = yes", SMALL, [0, 1, 2, 5, 4, 3, 6, 7, 8, 17, 16, 15, 12]),
        ("serpentine = strings", SMALL, [0, 1, 2, 5, 4, 3, 6, 7, 8, 9, 10, 11, 14]),
        ("direction = down", SMALL, [0, 9, 18, 1, 10, 19]),
        ("direction = up|serpentine = yes", FLAT, [6, 3, 0, 1, 4, 7, 8, 5, 2]),
    ],
)
def test_the_order_of_the_chain(text, board, chain):
    assert [wired(text).slots(board).index(slot) for slot in range(len(chain))] == chain


@pytest.mark.parametrize("board", BOARDS.values())
@pytest.mark.parametrize("direction", ["across", "down", "up"])
def test_a_serpentine_chain_steps_only_to_neighbours(board, direction):
    slots = Wiring(direction=direction, serpentine="yes").slots(board)
    places = [board.place_of(slots.index(slot)) for slot in range(board.cell_count)]
    for here, there in pairwise(places):
        assert sum(abs(a - b) for a, b in zip(here, there, strict=True)) == 1


def test_a_smaller_game_takes_a_corner_and_a_flat_one_stands_on_the_front():
    assert Wiring(LARGE).slots(SMALL)[:10] == [0, 1, 2, 4, 5, 6, 8, 9, 10, 16]
    assert Wiring(SMALL).slots(FLAT) == [6, 7, 8, 15, 16, 17, 24, 25, 26]
    assert not Wiring(SMALL).fits(LARGE)
    assert not Wiring(FLAT).fits(SMALL)


def test_colour_order_brightness_and_gaps_reach_the_channels():
    data = ChannelMap(HANGING).channels([(255, 100, 0)] * 64)
    assert list(data[1][:15]) == [40, 102, 0] * 3 + [0, 0, 0, 40, 102, 0]
    assert list(data[2][:6]) == [40, 102, 0, 0, 0, 0]  # The 171st lamp is the last of its cell.


@given(
    st.integers(1, 6), st.integers(1, 509), st.integers(20, 170), st.sampled_from(["RGB", "GRBW"])
)
def test_no_lamp_shares_a_channel_or_straddles_universes(lamps, first, most, order):
    wiring = Wiring(LARGE, lamps, 0, "across", "no", order, (7,), first, most)
    data = ChannelMap(wiring).channels([(1, 1, 1)] * 64)
    assert sum(map(sum, data.values())) == 64 * lamps * 3
    assert list(data) == list(range(7, 7 + len(data)))
    assert all(len(each) == 512 and sum(each) <= 3 * most for each in data.values())


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (str, "utf-8"),
        (str, "utf-16"),
        (str.upper, "utf-8-sig"),
        (lambda text: text.replace("\n", "  # caf\xe9\r\n\r\n"), "cp1252"),
        (lambda text: text.replace(" = ", ":\xa0").replace("colour ", "Color_"), "utf-8"),
        (lambda text: text.replace(" = ", "\t").replace("4x4x4", '"4 \xd7 4 \xd7 4"'), "utf-8"),
        (lambda text: text.replace(" = ", " ").replace("lamps", "LEDs"), "utf-8"),
        (lambda text: text.replace("40%", "0,4").replace("1-2", "1, 2"), "utf-8"),
    ],
)
def test_the_sample_reads_alike_however_it_is_typed_and_saved(tmp_path, change, encoding):
    (file := tmp_path / "wiring").write_bytes(change(SAMPLE.read_text()).encode(encoding))
    assert load_wiring(file) == HANGING


def test_a_file_of_up_to_100_kb_is_read(tmp_path):
    (file := tmp_path / "wiring.txt").write_bytes(b"first channel = 4".ljust(100_000))
    assert load_wiring(file).first_channel == 4
    file.write_bytes(file.read_bytes() + b" ")
    with pytest.raises(WiringError, match=r"wiring\.txt: it is far too large$"):
        load_wiring(file)


@pytest.mark.parametrize(
    "mistake",
    [
        "lamps per sell = 2",
        "lamps per cell = 0",
        "lamps per cell =",
        "serpentine",
        "serpentine = maybe",
        "colour order = RGG",
        "brightness = 255",
        "brightness = 1",
        "cube = 5x5x5",
        "version = 2",
        "Direction = up",
        "universes = 0",
        "universes = 1, 1",
        "universes = 3-1",
        "universes = 2, 1|lamps per cell = 6",
        "universe = 63999|lamps per cell = 6",
        "first channel = 511",
    ],
)
def test_a_mistake_is_named_by_line(mistake):
    with pytest.raises(WiringError, match=r"^file, line 3: "):
        wired(f"direction = down||{mistake}|# The end")


def test_a_file_with_no_settings_is_refused():
    with pytest.raises(WiringError):
        wired("# brightness = 20%")


def test_too_few_universes_are_blamed_on_the_size_that_was_assumed():
    text = "lamps per cell = 10\nuniverses = 1-2"
    with pytest.raises(WiringError, match="4x4x4"):
        read_wiring(text, "cube.txt")
    assert ChannelMap(read_wiring(f"{text}\ncube = 3x3x3", "cube.txt")).universes == [1, 2]

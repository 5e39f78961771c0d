import base64
import json
import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest

import stored
from tictactoe_rs import Board
from tictactoe_rs.batch import BoardBatch

PINNED = {
    f"{file.stem}, {name}": pinned
    for file in sorted(Path(stored.__file__).parent.glob("pickles_*.json"))
    for name, pinned in json.loads(file.read_text()).items()
}

# Users have stored bytes like these. Never change them; add those of a new version beside them.
VERSION_1 = (
    b"\x80\x04\x95:\x00\x00\x00\x00\x00\x00\x00\x8c\x0ctictactoe_rs\x94\x8c\x05Board\x94\x93\x94)R"
    b"\x94(K\x01K\x03K\x04K\x03\x8c\x01O\x94\x8c\x00\x94]\x94(K\x05K\x00K\x0bet\x94b."
)


def opened(*state):
    board = Board()
    board.__setstate__(state)
    return board


def test_the_bytes_of_version_1():
    board = Board.from_moves([5, 0, 11], (3, 4), first="O")
    assert pickle.dumps(board, protocol=4) == VERSION_1
    twin = pickle.loads(VERSION_1)
    assert (twin, twin.moves) == (board, [(1, 1), (0, 0), (2, 3)])


def test_version_1_holds_a_loaded_position_with_moves_on_top():
    board = opened(1, 3, 3, 3, "X", "XO.......", [4])
    assert (str(board), board.moves) == ("XO.\n.X.\n...", [(1, 1)])
    assert board.__reduce__()[2] == (1, 3, 3, 3, "X", "XO.......", [4])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_round_trip_keeps_the_game(protocol):
    board = Board.from_moves([0, 3, 1, 4, 2], (4, 3))
    twin = pickle.loads(pickle.dumps(board, protocol))
    assert (twin, twin.moves, twin.result) == (board, board.moves, "A")
    assert (twin.undo(), twin.result, board.result) == ((0, 2), "Pending", "A")


def test_a_board_travels_to_a_spawned_process_and_back():
    board = Board.from_moves([4, 0])
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        twin = pool.apply(Board.copy, [board])
    assert (twin, twin.moves) == (board, board.moves)


@pytest.mark.parametrize(
    "state",
    [
        None,
        (),
        (0, 3, 3, 3, "X", "", []),
        (1, 3, 3, 3, "X", ""),
        (1, 10**9, 3, 3, "X", "", []),
        (1, 3, 3, 4, "X", "", []),
        (1, 3, 3, 3, "Z", "", []),
        (1, 3, 3, 3, "X", "XO", []),
        (1, 3, 3, 3, "X", "XQ.......", []),
        (1, 3, 3, 3, "X", "XX.......", []),
        (1, 3, 3, 3, "X", "X........", [0]),
        (1, 3, 3, 3, "X", "", [9]),
        (1, 3, 3, 3, "X", "", ["0"]),
        (1, 3, 3, 3, "X", "", [0, 3, 1, 4, 2, 5]),
    ],
)
def test_a_damaged_state_is_refused_and_changes_nothing(state):
    board = Board.from_moves([4])
    with pytest.raises(ValueError, match="damaged Board pickle"):
        board.__setstate__(state)
    assert board.moves == [(1, 1)]


def test_a_later_version_says_to_upgrade():
    with pytest.raises(ValueError, match=r"version 2.*upgrade"):
        opened(2, "anything")


# The environments' pickles hold arrays, and NumPy 1 cannot open those of NumPy 2.
@pytest.mark.skipif(np.__version__ < "2", reason="the pinned bytes are of NumPy 2")
@pytest.mark.parametrize("name", PINNED)
def test_what_a_release_stored_opens_whole_and_can_be_stored_again(name):
    pinned = PINNED[name]
    opened = pickle.loads(base64.b64decode(pinned["pickle"]))
    again = pickle.loads(pickle.dumps(opened))
    assert stored.shows(opened) == stored.shows(again) == pinned["shows"]


@pytest.mark.skipif(np.__version__ < "2", reason="the pinned bytes are of NumPy 2")
@pytest.mark.parametrize("name", [name for name in PINNED if "default_k" in name])
def test_an_environment_that_had_the_old_default_keeps_its_k(name):
    env = pickle.loads(base64.b64decode(PINNED[name]["pickle"])).unwrapped
    assert env.spec.kwargs["k"] == 6


def with_state(name, **changes):
    """Opens the pickle of one of the stored things, with some fields changed."""
    thing = stored.MAKERS[name]()
    thing = getattr(thing, "unwrapped", thing)
    version, state, others = thing.__getstate__()
    assert set(changes) <= set(state)
    type(thing).__new__(type(thing)).__setstate__((version, state | changes, others))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("Grade", {"positions": -1}),
        ("Grade", {"critical": 10**6}),
        ("Grade", {"blunders": [None]}),
        ("Match", {"boards": []}),
        ("Match", {"boards": [Board()]}),
        ("Match", {"names": "x"}),
        ("Review", {"turning_point": 99}),
        ("Review", {"board": Board()}),
        ("single", {"mark": "Z"}),
        ("single", {"rng": -1}),
        ("single", {"board": None}),
        ("single", {"board": Board(5)}),
        ("single", {"opponent": "hard"}),
        ("vector", {"marks": [1, 1]}),
        ("vector", {"marks": [1, 1, 7]}),
        ("vector", {"episodes": [(0, True)]}),
        ("vector", {"mode": "Never"}),
        ("vector, function", {"envs": []}),
        ("aec", {"agent_selection": "player_3"}),
        ("aec", {"board": Board(5)}),
    ],
    ids=str,
)
def test_a_damaged_state_of_a_python_class_is_refused(name, changes):
    with_state(name)
    with pytest.raises(ValueError, match=r"damaged \w+ pickle"):
        with_state(name, **changes)


@pytest.mark.parametrize(
    ("field", "value"), [(1, 7), (1, None), (2, None), (3, 0.5), (4, []), (4, [(0, 0)])]
)
def test_a_damaged_analysis_is_refused(field, value):
    open_it, (state,) = stored.MAKERS["Analysis"]().__reduce__()
    with pytest.raises(ValueError, match="damaged Analysis pickle"):
        open_it((*state[:field], value, *state[field + 1 :]))


def test_a_batch_whose_shape_was_changed_is_refused():
    boards = BoardBatch(2)
    version, _, *rest = boards.__getstate__()
    with pytest.raises(ValueError, match="damaged BoardBatch pickle"):
        boards.__setstate__((version, 1, *rest))
    assert (len(boards), boards.size) == (2, (3, 3))

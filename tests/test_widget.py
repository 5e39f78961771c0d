"""The widget's game, driven by the messages that its page sends."""

import pytest

from hard import hard_board
from tictactoe_rs import Board, best_move
from tictactoe_rs.widget import BoardWidget


def send(widget, action, *indexes):
    for index in indexes or [0]:
        message = {"action": action, "index": index, "version": widget._scene["version"]}
        widget._handle_custom_msg(message, [])
    return widget._scene


def cells(widget):
    return [3 * row + col for row, col in widget.board.moves]


def first_free(board):
    return board.legal_cells()[0]


@pytest.mark.parametrize(
    ("moves", "status", "line"),
    [([0, 3, 1, 4, 8, 5], "O wins!", [3, 4, 5]), ([0, 4, 8, 1, 7, 6, 2, 5, 3], "It's a draw.", [])],
)
def test_a_finished_game_takes_no_more_moves(moves, status, line):
    widget = BoardWidget()
    scene = send(widget, "play", *moves, 2)
    assert (scene["status"], scene["line"], scene["notice"]) == (status, line, "The game is over.")
    assert cells(widget) == moves


def test_history_goes_back_and_forward_and_a_move_replaces_what_followed():
    widget = BoardWidget(Board.from_moves([4, 0, 8]))
    assert len(send(widget, "jump", 1)["history"]) == 4
    assert cells(widget) == [4]
    send(widget, "play", 4)  # refused, so nothing is replaced
    send(widget, "jump", 3)
    assert cells(widget) == [4, 0, 8]
    send(widget, "jump", 1)
    assert send(widget, "play", 2)["history"] == ["Start", "X (1, 1)", "O (0, 2)"]


def test_a_loaded_position_is_the_start_and_a_new_game_is_empty():
    widget = BoardWidget(Board.from_position("O.../....", k=3, first="O"))
    assert not widget._scene["can_undo"]
    assert send(widget, "play", 1)["history"] == ["Start", "X (0, 1)"]
    assert send(widget, "undo", 0, 0)["cells"] == "O......."
    send(widget, "new")
    assert widget.board == Board((2, 4), k=3, first="O")


@pytest.mark.parametrize(("human", "start", "after"), [("X", [], [8, 0]), ("O", [0], [0, 8, 1])])
def test_undo_takes_back_the_pair_of_moves(human, start, after):
    widget = BoardWidget(opponent=first_free, human=human)
    send(widget, "play", 8)
    assert cells(widget) == after
    assert not send(widget, "undo", 0, 0)["can_undo"]
    assert cells(widget) == start
    send(widget, "play", 8)
    send(widget, "new")
    assert cells(widget) == start


def test_undo_after_the_persons_winning_move_takes_back_one():
    widget = BoardWidget(opponent=first_free)
    assert send(widget, "play", 6, 7, 8)["status"] == "X wins!"
    send(widget, "undo")
    assert cells(widget) == [6, 0, 7, 1]


def test_the_opponent_waits_after_a_jump_to_its_turn():
    widget = BoardWidget(opponent=first_free)
    send(widget, "play", 8, 7)
    send(widget, "jump", 1)
    scene = send(widget, "play", 5)
    assert (cells(widget), len(scene["history"]), scene["can_ask"]) == ([8], 5, True)
    send(widget, "ask", 0, 0)
    assert cells(widget) == [8, 0]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (lambda b: 1 / 0, "ZeroDivisionError"),
        (lambda b: 4, "taken"),
        (lambda b: b.play(0), "not 'Pending'"),
    ],
)
def test_a_failing_opponent_leaves_the_game_intact(answer, why):
    answers = iter([answer, first_free])
    widget = BoardWidget(opponent=lambda board: next(answers)(board))
    assert why in send(widget, "play", 4)["notice"]
    assert cells(widget) == [4]
    assert not send(widget, "ask")["notice"]
    assert cells(widget) == [4, 0]


def test_hints_or_the_reason_for_none():
    hints = BoardWidget(Board.from_position("XX./OO./..."), hints=True)._scene["hints"]
    assert hints == {"2": "win", "5": "draw", "6": "loss", "7": "loss", "8": "loss"}
    assert "not solved" in BoardWidget(hard_board(), hints=True)._scene["remark"]
    assert "up to 64 cells" in BoardWidget(Board(9), hints=True)._scene["remark"]
    assert "hints" not in BoardWidget()._scene


def test_board_is_a_copy_and_observers_hear_of_each_move():
    given, heard = Board.from_moves([4, 0]), []
    widget = BoardWidget(given, opponent=best_move)
    widget.observe(
        lambda change: heard.append((len(change.old.moves), len(change.new.moves))), "board"
    )
    widget.observe(lambda change: change.new.undo(), "board")
    given.undo()
    widget.board.undo()
    send(widget, "play", 1, 1)
    assert (cells(widget), heard) == ([4, 0, 1, 7], [(2, 3), (3, 4)])
    widget.board = Board.from_moves([1, 7, 4, 0])  # an equal board, with another history
    assert widget._scene["history"][1] == "X (0, 1)"


def test_an_observer_that_raises_does_not_stall_the_game():
    widget = BoardWidget(opponent=first_free)
    widget.observe(lambda change: 1 / 0, "board")
    with pytest.raises(ZeroDivisionError):
        widget.board = Board.from_moves([4])
    assert (cells(widget), widget._scene["status"]) == ([4, 0], "X to move")


def test_stale_and_malformed_messages_change_nothing():
    widget = BoardWidget()
    send(widget, "play", 4)
    scene = widget._scene
    for index in [-1, 9, 2**70, 1.0, True, "1", None, [0, 0]]:
        send(widget, "play", index)
        send(widget, "jump", index)
    for message in [
        None,
        "play",
        [],
        {},
        {"action": "play", "index": 0, "version": 0},
        {"version": 1},
    ]:
        widget._handle_custom_msg(message, [])
    widget.set_state({"_scene": {}, "board": "XXX"})
    assert (widget._scene, cells(widget)) == (scene, [4])


def test_bad_arguments_change_nothing():
    widget = BoardWidget(Board.from_moves([4]))
    with pytest.raises(TypeError, match="must be a Board"):
        widget.board = "X../.../..."
    with pytest.raises(ValueError, match="up to 64"):
        widget.board = Board(65)
    assert cells(widget) == [4]
    with pytest.raises(ValueError, match="human must be"):
        BoardWidget(human="A")
    with pytest.raises(TypeError, match="opponent must be"):
        BoardWidget(opponent="perfect")


def test_the_picture_stands_in_where_no_widget_runs():
    board = Board.from_moves([4])
    data, _ = BoardWidget(board)._repr_mimebundle_()
    assert data["image/svg+xml"] == board.to_svg()
    assert "application/vnd.jupyter.widget-view+json" in data

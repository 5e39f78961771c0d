"""The widget's game, driven by the messages that its page sends."""

import sys
import threading
from contextlib import nullcontext, redirect_stdout
from contextvars import Context
from functools import partial
from io import StringIO
from queue import SimpleQueue

import pytest
from IPython.core.formatters import DisplayFormatter

from hard import hard_board
from tictactoe_rs import Board, Engine, best_move, prove
from tictactoe_rs.widget import BoardWidget


def click(widget, action, index=0, **known):
    message = {"action": action, "index": index, "turning": widget._scene["turning"], **known}
    widget._handle_custom_msg(message, [])


def settled(widget):
    while True:
        with widget._game.lock:
            if (thought := widget._game.thinker.thought) is None:
                return widget._scene
        thought.thread.join(30)


def send(widget, action, *indexes):
    for index in indexes or [0]:
        click(widget, action, index)
        settled(widget)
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
    assert send(widget, "play", 2)["history"] == ["Start", "X b2", "O c3"]


def test_a_loaded_position_is_the_start_and_a_new_game_is_empty():
    widget = BoardWidget(Board.from_position("O.../....", k=3, first="O"))
    assert not widget._scene["can_undo"]
    assert send(widget, "play", 1)["history"] == ["Start", "X b2"]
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
        (lambda b: b.play(0), "'Pending' names no cell"),
        (lambda b: None, "It returned None"),
    ],
)
def test_a_failing_opponent_leaves_the_game_intact(answer, why):
    answers = iter([answer, first_free])
    widget = BoardWidget(opponent=lambda board: next(answers)(board))
    assert why in send(widget, "play", 4)["notice"]
    assert cells(widget) == [4]
    assert not send(widget, "ask")["notice"]
    assert cells(widget) == [4, 0]


@pytest.mark.slow
def test_hints_from_the_solver_or_else_the_engine():
    hints = BoardWidget(Board.from_position("XX./OO./..."), hints=True)._scene["hints"]
    assert hints == {"2": "win in 1", "5": "draw", "6": "loss", "7": "loss", "8": "loss"}
    assert BoardWidget(Board.from_moves([0, 1]), hints=True)._scene["hints"]["4"] == "win in 3"
    for board in [hard_board(), Board(9, k=5)]:
        assert [*BoardWidget(board, hints=True)._scene["hints"].values()][:2] == ["1st", "2nd"]
    won = Board.from_moves([40, 0, 41, 8, 39, 80], 9, k=5)
    assert list(BoardWidget(won, hints=True)._scene["hints"].values())[:2] == ["win in 2"] * 2
    remarks = [
        BoardWidget(b, hints=True)._scene["remark"] for b in (won.after(42), won.after(42).after(1))
    ]
    assert remarks[0] == "The engine has proved that O loses at once."
    assert remarks[1].endswith("5 wins at once.")
    assert "hints" not in BoardWidget()._scene


def test_undo_while_looking_back_loses_nothing():
    widget = BoardWidget(Board.from_moves([4, 0, 8, 2]))
    send(widget, "jump", 2)
    assert (len(send(widget, "undo")["history"]), cells(widget)) == (5, [4])
    send(widget, "jump", 4)
    assert (len(send(widget, "undo")["history"]), cells(widget)) == (4, [4, 0, 8])


def test_quick_clicks_are_played_in_order_up_to_one_that_is_refused():
    widget = BoardWidget()
    for cell in [0, 1, 2, 2, 3, 4]:
        click(widget, "play", cell, turning=0)
    assert cells(widget) == [0, 1, 2]
    assert widget._scene["notice"] == (
        "c3 is already taken by X. A click was not played, as the game had changed."
    )


def test_the_settings_take_effect_and_can_be_observed():
    widget, heard = BoardWidget(Board.from_moves([4])), []
    widget.observe(lambda change: heard.append(change.new), ["opponent", "human", "hints"])
    widget.opponent = first_free
    assert cells(widget) == [4, 0]
    widget.human = "O"
    widget.hints = True
    assert (cells(widget), len(widget._scene["hints"])) == ([4, 0, 1], 6)
    scene = send(widget, "opponent", 4)
    assert (scene["opponents"][4::5], scene["opponent"]) == (["Best", "Level 5", "Level 10"], 4)
    send(widget, "human", 0)
    assert (cells(widget), "hints" in send(widget, "hints", 0)) == ([4, 0, 1, 7], False)
    assert send(widget, "opponent", 7, 15)["opponents"][15] == "first_free()"
    assert heard == [first_free, "O", True, "best", "X", False, 3, first_free]


def test_a_late_answer_is_dropped():
    answer = threading.Event()

    def slow(board):
        answer.wait(30)
        print("late")
        return 0

    widget = BoardWidget(opponent=slow)
    click(widget, "play", 4)
    thread = widget._game.thinker.thought.thread
    click(widget, "play", 5)
    assert widget._scene["status"] == "O is thinking…"
    assert "not played" in widget._scene["notice"]
    click(widget, "undo")
    answer.set()
    thread.join(30)
    assert (cells(widget), widget._scene["status"], widget._scene["output"]) == (
        [],
        "X to move",
        "",
    )


@pytest.mark.parametrize(
    "leave", [partial(click, action="new"), partial(click, action="hidden"), BoardWidget.close]
)
@pytest.mark.parametrize(
    "opponent", [lambda board: best_move(hard_board()), Engine(time=600)], ids=["solver", "engine"]
)
def test_an_abandoned_search_stops(opponent, leave):
    widget = BoardWidget(Board(15, k=5), opponent=opponent)
    click(widget, "play", 0)
    thread = widget._game.thinker.thought.thread
    thread.join(0.1)
    assert thread.is_alive()
    leave(widget)
    thread.join(10)
    assert not thread.is_alive()


def test_an_observer_of_the_opponents_move_may_search():
    widget, replies = BoardWidget(opponent=first_free), []
    widget.observe(lambda change: replies.append(best_move(change.new)), "board")
    assert (send(widget, "play", 4)["notice"], len(replies)) == ("", 2)


def test_without_threads_it_thinks_at_once(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    widget = BoardWidget(opponent=first_free, hints=True)
    click(widget, "play", 4)
    assert (cells(widget), len(widget._scene["hints"])) == ([4, 0], 7)


def test_what_is_printed_or_raised_after_a_click_shows_under_the_board(capsys):
    def opponent(board):
        print("a\ud800b", file=sys.stderr)
        other = threading.Thread(target=Context().run, args=[print, "from a cell"])
        other.start()
        other.join()
        sys.exit(3)

    def observer(change):
        print("heard")
        raise KeyError(81)

    widget, stdout = BoardWidget(opponent=opponent), sys.stdout
    widget.observe(observer, "board")
    output = send(widget, "play", 4)["output"]
    for text in ["heard\n", "a\\ud800b\n", "in observer", "KeyError: 81", "SystemExit: 3"]:
        assert text in output
    assert (widget._scene["notice"], sys.stdout) == ("The opponent failed. SystemExit: 3", stdout)
    assert capsys.readouterr().out == "from a cell\n"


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
    assert widget._scene["history"][1] == "X b3"


def test_an_observer_that_raises_does_not_stall_the_game():
    widget = BoardWidget(opponent=first_free)
    widget.observe(lambda change: 1 / 0, "board")
    with pytest.raises(ZeroDivisionError):
        widget.board = Board.from_moves([4])
    assert (cells(widget), widget._scene["status"]) == ([4, 0], "X to move")


def test_malformed_messages_change_nothing():
    widget = BoardWidget()
    send(widget, "play", 4)
    scene = widget._scene | {"heard": 0}
    for index in [-1, 99, 2**70, 1.0, True, "1", None, [0, 0]]:
        for action in ["play", "jump", "opponent", "human"]:
            send(widget, action, index)
    for message in [None, "play", [], {}, {"action": "play"}, {"index": 1}]:
        widget._handle_custom_msg(message, [])
    widget.set_state({"_scene": {}, "board": "XXX", "opponent": "best"})
    assert (widget._scene | {"heard": 0}, cells(widget)) == (scene, [4])


def test_bad_arguments_change_nothing():
    widget = BoardWidget(Board.from_moves([4]))
    with pytest.raises(TypeError, match="must be a Board"):
        widget.board = "X../.../..."
    with pytest.raises(ValueError, match="up to 64"):
        widget.board = Board(65, k=65)
    assert cells(widget) == [4]
    with pytest.raises(ValueError, match="human must be"):
        BoardWidget(human="A")
    with pytest.raises(TypeError, match="opponent must be"):
        widget.opponent = 5.5
    with pytest.raises(ValueError, match="or 1 to 10"):
        BoardWidget(opponent="perfect")
    assert widget.opponent is None


def test_the_picture_stands_in_where_no_widget_runs():
    board = Board.from_moves([4])
    data, _ = DisplayFormatter().format(BoardWidget(board))
    assert (
        board.to_svg(coordinates=True).partition("<desc>")[2].removesuffix("</svg>")
        in data["image/svg+xml"]
    )
    assert all(
        "As it stood when this cell ran" in data[kind] for kind in ["text/html", "text/plain"]
    )
    assert "O to move" in data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_traitlets_conventions():
    widget, heard = BoardWidget(opponent=first_free, layout={"width": "9em"}), []
    widget.unobserve_all()
    widget.observe(lambda change: heard.append(len(change.new.moves)), "board")
    with widget.hold_trait_notifications():
        widget.board = Board.from_moves([1])
        widget.opponent = lambda board: 8
        with pytest.raises(ValueError, match="human must be"):
            widget.human = "A"
        assert (cells(widget), heard) == ([1], [])
    assert (cells(widget), heard, widget.human, widget.layout.width) == ([1, 8], [1, 2], "X", "9em")
    with pytest.raises(TypeError, match="oponent"):
        BoardWidget(oponent="easy")


@pytest.mark.parametrize("opponent", [None, "best"])
def test_an_error_can_be_tried_again_and_the_review_is_kept(opponent):
    game = Board.from_moves("a3 c1 a1 a2 c3 b2 b3")
    widget = BoardWidget(game, opponent=opponent, human="O")
    reviewed = send(widget, "review")
    assert (reviewed["at"], reviewed["errors"]) == (2, {"2": ["blunder", "??"]})
    panel, o = reviewed["review"], "O (you)" if opponent else "O"
    counts = f"X made no error, and {o} 1 blunder."
    assert panel["summary"] == f"X won. O never recovered from move 2. {counts}"
    assert (panel["move"], panel["reason"][:20]) == ("2. O c1: blunder", "O c1 loses by force.")
    assert (panel["signs"]["4"][0][0], reviewed["can_go_back"]) == ("★", False)
    scene = send(widget, "play", 4)
    assert (cells(widget)[:2], len(cells(widget))) == ([0, 4], 2 + bool(opponent))
    assert (scene["errors"], scene["can_go_back"]) == ({}, True)
    scene = send(widget, "back")
    assert [scene[key] for key in ("history", "errors", "at", "review")] == [
        reviewed[key] for key in ("history", "errors", "at", "review")
    ]
    # Once the error is taken back, the advice is still for that move.
    scene = send(widget, "undo")
    assert (scene["at"], scene["review"]) == (1, panel)
    assert (send(widget, "play", 4)["can_go_back"], cells(widget)[:2]) == (True, [0, 4])
    assert not send(widget, "new")["can_go_back"]


def test_an_error_of_the_opponent_cannot_be_retried_but_can_be_punished():
    widget = BoardWidget(Board.from_moves("a3 c1 b3 c3"), opponent=first_free)
    assert send(widget, "review")["at"] == 3
    scene = send(widget, "jump", 2)
    assert (scene["review"]["move"][:7], "Click" in scene["review"]["key"]) == ("2. O c1", False)
    assert (send(widget, "play", 6)["can_go_back"], cells(widget)[:3]) == (True, [0, 8, 6])


@pytest.mark.slow
def test_a_review_of_gomoku_is_repeatable_and_leaves_the_hints():
    game = Board.from_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8", 15, k=5)
    scenes = [send(BoardWidget(game, hints=True), "review") for _ in range(2)]
    assert scenes[0]["errors"] == scenes[1]["errors"]
    assert scenes[0]["review"] == scenes[1]["review"]
    widget = BoardWidget(game, hints=True)
    send(widget, "review")
    scene = send(widget, "jump", 6)
    assert {112, 113, 114} < {*scene["review"]["shaded"]}
    assert ("The engine has proved" in scene["remark"], "win in 2" in scene["hints"].values()) == (
        True,
        True,
    )
    # These hints are X's, and a click on the star would place an O.
    [star] = [cell for cell, (sign, _) in scene["review"]["signs"].items() if "★" in sign]
    assert star not in scene["hints"]


def test_a_move_that_loses_is_not_suggested():
    scene = BoardWidget(Board.from_moves("d8 c8 e8 a1 f8 a15 g8", 15, k=5), hints=True)._scene
    assert scene["remark"].endswith(("suggests h8.", "would try h8."))
    assert sorted(scene["hints"].values()) == ["1st", "loss", "loss"]


def test_a_review_outlasts_a_jump_and_can_be_stopped():
    widget = BoardWidget(Board.from_moves(range(0, 200, 13), 15, k=9))
    click(widget, "review")
    thread = widget._game.thinker.thought.thread
    click(widget, "jump", 3)
    assert widget._scene["thinking"] == "review"
    click(widget, "review")
    thread.join(30)
    assert (widget._scene["thinking"], widget._scene["errors"]) == ("", {})


class Held:
    """An opponent whose calls each wait to be let go."""

    def __init__(self, inside=None):
        self.calls, self.inside = SimpleQueue(), inside or nullcontext

    def __call__(self, board):
        with self.inside():
            self.calls.put((go := threading.Event(), threading.current_thread()))
            go.wait(30)
        return first_free(board)

    def next_call(self):
        go, thread = self.calls.get(timeout=30)
        return lambda: (go.set(), thread.join(30))


def test_a_widget_thinks_only_while_some_page_shows_it_and_says_what_still_runs():
    widget, other = BoardWidget(opponent=(held := Held())), BoardWidget()
    for shown, view in [(widget, "a"), (widget, "b"), (other, "c")]:
        click(shown, "shown", view=view)
    click(widget, "play", 4)
    finish = held.next_call()
    click(widget, "hidden", view="a")
    assert widget._scene["thinking"] == "move"
    click(widget, "hidden", view="b")
    assert (widget._scene["thinking"], "still running" in other._scene["lingering"]) == ("", True)
    finish()
    assert (cells(widget), other._scene["lingering"]) == ([4], "")
    click(widget, "shown", view="d")
    held.next_call()()
    assert cells(widget) == [4, 0]


def test_no_message_outlives_its_cause():
    widget = BoardWidget(opponent=(held := Held()))
    click(widget, "play", 4)
    click(widget, "play", 5)
    assert "not played" in widget._scene["notice"]
    held.next_call()()
    assert (widget._scene["status"], widget._scene["notice"]) == ("X to move", "")

    def noted(board):
        error = KeyError(7)
        error.__notes__ = ["a note"]
        raise error

    for action, index in [("undo", 0), ("opponent", 0)]:
        widget = BoardWidget(opponent=noted)
        scene = send(widget, "play", 4)
        assert (scene["notice"], "Traceback" in scene["output"]) == (
            "The opponent failed. KeyError: 7",
            True,
        )
        scene = send(widget, action, index)
        assert (scene["notice"], scene["output"]) == ("", "")


def test_output_says_when_it_was_cut():
    widget = BoardWidget(opponent=lambda board: print(*range(9999)) or 0)
    output = send(widget, "play", 4)["output"]
    assert (output.startswith("[Earlier output was cut.]"), output.endswith(" 9998\n")) == (
        True,
        True,
    )


def test_opponents_that_redirect_output_leave_print_as_it_was():
    stdout, held = sys.stdout, Held(lambda: redirect_stdout(StringIO()))
    widget, finishes = BoardWidget(opponent=held), []
    for _ in range(2):
        click(widget, "play", 4)
        finishes.append(held.next_call())
        click(widget, "undo")
    for finish in finishes:
        finish()
    assert sys.stdout is stdout


def test_a_proof_says_which_side_to_take():
    widget = BoardWidget(Board(4, k=3), opponent=prove(Board(4, k=3)))
    advice = 'The proof can only play X, which wins. Choose O under "You play".'
    assert widget._scene["notice"] == advice
    widget.human = "O"
    settled(widget)
    assert (widget._scene["notice"], len(widget.board.moves)) == ("", 1)

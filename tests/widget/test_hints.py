"""The words on the free cells, from a search that is the same on every machine."""

from tictactoe_rs import Board, Engine
from tictactoe_rs.widget import _hints


def test_a_move_that_all_but_loses_gets_no_rank(monkeypatch):
    monkeypatch.setattr(_hints, "Engine", lambda time: Engine(time=None, nodes=100_000, seed=0))
    board = Board.from_moves("i8 j8 j7 h9 k6 h10 m4 l5 i9 i10", 15, k=5)
    assert _hints.hints_for(board) == {
        "hints": {"84": "1st", "99": "loss"},
        "remark": "The engine expects X to lose, and would try j10.",
    }

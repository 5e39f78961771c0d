import re

import pytest

pytestmark = pytest.mark.slow


def test_two_boards_are_drawn_whole_and_their_differences_named(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)  # which would keep pytest from cutting anything
    pytester.makepyfile("""
        from tictactoe_rs import Board

        def test_cells():
            assert Board.from_moves([0, 223], 15, k=15) == Board.from_moves([0, 224], 15, k=15)

        def test_settings():
            assert Board() == Board((2, 4), first="O")

        def test_huge():
            assert Board(1000, k=1000) == Board.from_moves([999_999], 1000, k=1000)
    """)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(
        [
            "*2 cells differ: (14, 13): O != ., (14, 14): . != O",
            " 14  . * O .  !=  . * . O",
            "*size differs: (3, 3) != (2, 4)",
            "*k differs: 3 != 2",
            "*first differs: 'X' != 'O'",
            "*0  . . .      . . . .",
            "From column 979:",
            "999  . * .  !=  . * X",
        ]
    )


def test_other_peoples_runs_do_not_import_the_package(pytester):
    pytester.makepyfile("""
        import sys, pytest

        def test_it():
            with pytest.raises(AssertionError, match="1 == 2"):
                assert len("a") == 2
            assert "_tictactoe_rs_pytest" in sys.modules and "tictactoe_rs" not in sys.modules
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.skipif(pytest.__version__.startswith("6."), reason="pytest 6 itself needs one")
def test_it_needs_no_terminal(pytester):
    pytester.makepyfile("""
        import pytest
        from tictactoe_rs import Board

        def test_it():
            with pytest.raises(AssertionError, match="1 cell differs"):
                assert Board() == Board().after(4)
    """)
    assert pytester.runpytest_subprocess("-p", "no:terminal").ret == 0


def test_a_drawing_comes_once_and_whole(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    pytester.makepyfile("""
        from hypothesis import given
        from tictactoe_rs import Board
        from tictactoe_rs.testing import boards

        @given(boards(9, k=5))
        def test_shrinking(board):
            assert board == Board(9, k=5)

        def test_just_too_tall():
            assert Board(7, k=7) == Board(7, k=7).after(6, 6)

        def test_wide():
            assert Board((6, 40), k=6) == Board((6, 40), k=6).after(5, 39)
    """)
    printed = pytester.runpytest_subprocess("--tb=short", "-rN").stdout.str()
    assert (printed.count("Captured boards"), "truncated" in printed) == (3, False)
    for last_row in [r"  6  [. ]{13}  !=  [. ]{12}X", r"  5  [. ]{79}  !=  [. ]{78}X"]:
        assert len(re.findall(last_row, printed)) == 1

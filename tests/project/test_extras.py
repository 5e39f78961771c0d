"""Optional dependencies stay optional."""

import subprocess
import sys

import pytest

EXTRAS = ["numpy", "anywidget", "hypothesis", "gymnasium", "pettingzoo", "pydantic"]


def run_without_extras(code, extras=EXTRAS):
    hide = f"import sys; sys.modules.update(dict.fromkeys({extras}))\n"
    return subprocess.run([sys.executable, "-c", hide + code], capture_output=True, text=True)


def test_the_core_and_the_assertions_need_nothing():
    done = run_without_extras(
        "from tictactoe_rs import *; from tictactoe_rs.testing import *\n"
        "assert_never_loses(best_move); Board().to_svg(values=range(9))\n"
        "print(Board.from_position([[1, 0], [0, 0]]).key(), next(all_games())[1])"
    )
    assert (done.stdout, done.stderr) == ("1 A\n", "")


@pytest.mark.parametrize(
    ("code", "install"),
    [
        ("import tictactoe_rs.batch", "tictactoe-rs[batch]"),
        ("import tictactoe_rs.envs", "tictactoe-rs[gymnasium]"),
        ("import tictactoe_rs as t; t.Board().observation()", "tictactoe-rs[batch]"),
        ("import tictactoe_rs as t; t.Board().legal_mask()", "tictactoe-rs[batch]"),
        ("import tictactoe_rs.widget", "tictactoe-rs[widget]"),
        ("from tictactoe_rs.testing import games; games()", "hypothesis"),
    ],
)
def test_a_missing_extra_says_what_to_install(code, install):
    last_line = run_without_extras(code).stderr.splitlines()[-1]
    assert last_line.startswith("ModuleNotFoundError")
    assert last_line.endswith(f'pip install "{install}"')


def test_gymnasium_needs_no_pettingzoo():
    done = run_without_extras(
        "import gymnasium, tictactoe_rs.envs\n"
        "print(gymnasium.make('tictactoe_rs/TicTacToe-v0').action_space)\n"
        "import tictactoe_rs.envs.aec",
        ["pettingzoo"],
    )
    assert done.stdout == "Discrete(9)\n"
    assert 'pip install "tictactoe-rs[pettingzoo]"' in done.stderr

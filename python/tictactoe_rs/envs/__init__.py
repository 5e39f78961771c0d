"""Environments for Gymnasium and PettingZoo. Importing this registers them.

`gymnasium.make` and `make_vec` take `size` and `k` as a Board does. `opponent` is a level or a
function from a Board to a move, and `side` is the agent's mark, or None for a random one. An action
is a cell number, and an observation is that of `Board.observation`.

>>> import gymnasium
>>> gymnasium.make("tictactoe_rs/TicTacToe-v0", size=6, k=4).action_space
Discrete(36)
"""

from importlib.util import find_spec as _find_spec

from .._extras import require as _require

# PettingZoo depends on Gymnasium, so either extra brings it.
_require("gymnasium", "tictactoe_rs.envs", install="tictactoe-rs[gymnasium]").register(
    "tictactoe_rs/TicTacToe-v0",
    entry_point="tictactoe_rs.envs._single:TicTacToeEnv",
    vector_entry_point="tictactoe_rs.envs._vector:make",
)

if _find_spec("pettingzoo"):
    import pettingzoo as _pettingzoo

    if hasattr(_pettingzoo, "register"):  # from 1.28 on
        _pettingzoo.register("aec", "tictactoe_rs/tictactoe-v0", "tictactoe_rs.envs.aec:env")

"""One-line checks of a bot or a judge, for pytest or any other runner.

A player is a level of `Engine`, or any callable from a Board to a move, which is handed a copy.
`as_player` makes one of a bot that takes a grid.
"""

from ._bots.adapted import as_player
from ._bots.assertions import assert_never_loses, assert_plays_perfectly
from ._bots.blunder import Blunder
from ._bots.grade import Grade
from ._bots.grading import grade
from ._bots.match import Match, play_match
from ._bots.reports import PlayerError
from ._games import all_games
from ._judges.assertion import assert_judges
from ._judges.explaining import JudgeError
from ._scripts import load_script
from ._strategies import boards, games

__all__ = [
    "Blunder",
    "Grade",
    "JudgeError",
    "Match",
    "PlayerError",
    "all_games",
    "as_player",
    "assert_judges",
    "assert_never_loses",
    "assert_plays_perfectly",
    "boards",
    "games",
    "grade",
    "load_script",
    "play_match",
]

# Pickles and tracebacks then name no private module.
for _public in (Blunder, Grade, JudgeError, Match, PlayerError, as_player):
    _public.__module__ = __name__

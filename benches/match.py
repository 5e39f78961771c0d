"""A match of the engine against another player, with each opening played from both sides.

OPPONENT is the path of a Gomocup-protocol program, `build:` and the path of a Python that has
another build of ours, `mcts` for OpenSpiel's MCTSBot, or `best_move`.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import gomocup
from measure import score
from tictactoe_rs import Board, Engine, best_move, solve
from tictactoe_rs.testing import Match

Player = Callable[[Board], tuple[int, int]]


def balanced_openings(empty: Board, seed: int) -> Iterator[Board]:
    """Three to six marks near each other, after which neither side is ahead."""
    rng, judge, side = random.Random(seed), Engine(time=None, nodes=30_000, seed=0), empty.rows
    while True:
        for tries in itertools.count():
            top, left = (rng.randint(0, side - 6) for _ in range(2))
            near = [(top + row, left + col) for row in range(6) for col in range(6)]
            board = Board.from_moves(rng.sample(near, rng.randint(3, 6)), side, k=empty.k)
            # With k=4 one side is always ahead, so in the end it is enough that nothing is proven.
            lead = 0.15 if tries < 100 else 1
            if solve(board) == 0 if side**2 <= 64 else abs(judge.analyse(board).score) < lead:
                yield board
                break


def listed_openings(empty: Board, path: Path) -> Iterator[Board]:
    """Over and over, those of a file with a line of `x,y` offsets from the centre for each."""
    while True:
        for line in path.read_text().splitlines():
            numbers = [int(number) + empty.rows // 2 for number in line.split(",")]
            moves = zip(numbers[1::2], numbers[::2], strict=True)
            yield Board.from_moves(moves, empty.rows, k=empty.k)


def mcts(board: Board, seconds: float) -> Player:
    import pyspiel

    game = pyspiel.load_game("mnk", {"m": board.cols, "n": board.rows, "k": board.k})
    rollouts, seed = pyspiel.RandomRolloutEvaluator(1, 0), random.randrange(2**31)
    options = {"max_memory_mb": 2000, "solve": True, "seed": seed, "verbose": False}
    bot = pyspiel.MCTSBot(game, rollouts, 2, 10**9, **options, max_wall_clock_time=seconds)

    def move(board: Board) -> tuple[int, int]:
        state = game.new_initial_state()
        for row, col in board.moves:
            state.apply_action(row * board.cols + col)
        return divmod(bot.step(state), board.cols)

    return move


@contextmanager
def opponent(name: str, board: Board, seconds: float) -> Iterator[Player]:
    if name in ("best_move", "mcts"):
        yield best_move if name == "best_move" else mcts(board, seconds)
        return
    command = [str(Path(name.removeprefix("build:")).absolute())]
    if name.startswith("build:"):
        command += ["-m", "tictactoe_rs._cli.brain", "-k", str(board.k)]
    program = gomocup.Program(command, board.rows, seconds)
    try:
        yield program
    finally:
        program.close()


def play(board: Board, players: dict[str, Player], times: dict[Player, list[float]]) -> None:
    while not board.is_over:
        player = players[board.turn]
        if isinstance(player, gomocup.Program):
            player.get_ready()
        start = time.perf_counter()
        board.play(player(board))
        times[player].append(time.perf_counter() - start)


def summary(match: Match, ours: list[float], theirs: list[float]) -> str:
    return (
        f"{score(match)} (+{match.wins} ={match.draws} -{match.losses}); "
        f"a move took {1000 * statistics.mean(ours):.0f} ms, at most {1000 * max(ours):.0f}, "
        f"against {1000 * statistics.mean(theirs):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--k", type=int, default=5)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", type=float, default=0.1, help="seconds a move")
    parser.add_argument("--their-time", type=float, help="if the opponent gets another")
    parser.add_argument("--threads", type=int, default=1, help="of our engine")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    parser.add_argument("--openings", type=Path, help="a file of openings, as Gomocup writes them")
    options = parser.parse_args()

    empty = Board(options.size, k=options.k)
    openings = balanced_openings(empty, options.seed)
    if options.openings:
        openings = listed_openings(empty, options.openings)
    games, ours, theirs = list[Board](), list[float](), list[float]()
    while len(games) < options.games:
        opening = next(openings)
        for mark, other in ["XO", "OX"]:
            engine, board = Engine(time=options.time, threads=options.threads), opening.copy()
            with opponent(options.opponent, board, options.their_time or options.time) as rival:
                play(board, {mark: engine, other: rival}, {engine: ours, rival: theirs})
            games.append(board)
        if len(games) % 20 == 0 or len(games) >= options.games:
            print(summary(Match(games), ours, theirs), flush=True)


if __name__ == "__main__":
    main()

import copy
import multiprocessing
import pickle
import random
from functools import partial

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, seed_test

from interrupt import ctrl_c_soon
from reference import Referee, flat
from tictactoe_rs import Board, IllegalMoveError
from tictactoe_rs.envs import aec

ID = "tictactoe_rs/TicTacToe-v0"
SHAPES = [{}, {"size": (3, 5), "k": 3}]


def after_the_last_move(board):
    """A player that reads the history."""
    row, col = board.last_move or (0, 0)
    return min(board.legal_cells(), key=lambda cell: (cell - row * board.cols - col) % 16)


def mostly_legal(masks, rng):
    return (np.asarray(masks) + rng.random(np.shape(masks)) * 1.6).argmax(-1)


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), f"{ours}\n!=\n{theirs}"


@pytest.mark.parametrize("opponent", ["random", "easy", "best", after_the_last_move])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_gymnasiums_checks(shape, opponent):
    check_env(gymnasium.make(ID, **shape, opponent=opponent).unwrapped)


@pytest.mark.parametrize("side", ["X", "O", None])
@pytest.mark.parametrize("referee", [Referee(), Referee(3, 4, 3)], ids=str)
def test_the_single_environment_agrees_with_the_referee(referee, side):
    env, rng = gymnasium.make(ID, **referee.shape, side=side).unwrapped, np.random.default_rng(0)
    marks, rewards = set(), set()
    for seed in range(200):
        (observation, info), ended = env.reset(seed=seed), False
        marks.add(env.mark)
        while not ended:
            before, action = flat(env.board), mostly_legal(info["action_mask"], rng)
            assert referee.turn(before) == env.mark
            observation, reward, ended, truncated, info = env.step(action)
            position, legal = flat(env.board), action in referee.legal(before)
            result = referee.result(position)
            won = {"A": 1, "B": -1}.get(result, 0) * (1 if env.mark == "X" else -1)
            assert (reward, info["illegal"], truncated) == (won if legal else -1, not legal, False)
            assert ended == (result != "Pending" or not legal)
            assert position[action] == env.mark if legal else position == before
            planes = [[cell == env.mark, cell not in (env.mark, ".")] for cell in position]
            assert observation.reshape(-1, 2).tolist() == planes
            assert np.flatnonzero(env.action_masks()).tolist() == referee.legal(position)
            rewards.add((reward, legal))
    assert marks == set(side or "XO")
    assert {(1, True), (-1, True), (-1, False)} <= rewards


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        *({"opponent": level} for level in ["random", "easy", "medium", "best", 4]),
        {"opponent": after_the_last_move},
        {"size": (3, 4), "k": 3, "side": "O"},
        {"size": (3, 4), "k": 3, "opponent": "best"},
        {"size": 5, "k": 4, "opponent": "medium", "side": "X"},
    ],
    ids=lambda options: str(options).partition(" at 0x")[0],
)
def test_the_vector_environment_agrees_with_single_ones(options, mode):
    ours = gymnasium.make_vec(ID, 7, **options, autoreset_mode=mode)
    theirs = gymnasium.make_vec(ID, 7, "sync", {"autoreset_mode": mode}, **options)
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )
    assert ours.metadata["autoreset_mode"] == mode
    assert_same(ours.reset(seed=3), theirs.reset(seed=3))
    rng = np.random.default_rng(0)
    for turn in range(60):
        actions = mostly_legal(ours.action_masks(), rng)
        assert_same(step := ours.step(actions), theirs.step(actions))
        if mode is AutoresetMode.DISABLED and step[2].any():
            assert_same(*(env.reset(options={"reset_mask": step[2]}) for env in (ours, theirs)))
        if turn == 30:
            seeds = [1, None, 2, None, 3, 4, 5]
            assert_same(ours.reset(seed=seeds), theirs.reset(seed=seeds))


def test_the_best_level_never_loses_and_varies():
    env, rng = gymnasium.make_vec(ID, 500, opponent="best", side="O"), np.random.default_rng(0)
    assert len(np.unique(env.reset(seed=0)[0], axis=0)) == 9
    rewards = [env.step(mostly_legal(9 * env.action_masks(), rng))[1] for _ in range(50)]
    assert set(np.ravel(rewards)) == {0, -1}


def test_the_best_level_follows_the_seed_on_a_large_board():
    def openings(seed):
        env = gymnasium.make_vec(ID, 3, size=9, k=5, opponent="best", side="X")
        env.reset(seed=seed)
        return env.step([40] * 3)[0].tolist()

    assert openings(0) == openings(0) != openings(5)


@pytest.mark.parametrize("action", [-1, 9, 2**40, 1.0, True, None, (1, 1)])
def test_an_action_outside_the_space_raises_and_changes_nothing(action):
    single, vector, two = (
        gymnasium.make(ID, side="X").unwrapped,
        gymnasium.make_vec(ID, 2, side="X"),
        aec.env(),
    )
    for env, given in [(single, action), (vector, [action, action]), (two, action)]:
        env.reset(seed=0)
        with pytest.raises((ValueError, TypeError), match="action"):
            env.step(given)
    assert [single.board, *vector.boards, two.board] == [Board()] * 4
    assert not vector.step([0, 0])[2].any()


def test_a_game_that_has_ended_needs_a_reset():
    vector = gymnasium.make_vec(ID, 1, side="X", autoreset_mode="Disabled")
    for env, action in [(gymnasium.make(ID, side="X"), 0), (vector, [0])]:
        with pytest.raises(ResetNeeded):
            env.step(action)
        env.reset()
        env.step(action)
        assert env.step(action)[2]
        with pytest.raises(ResetNeeded):
            env.step(action)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "hard"}, "opponent must be"),
        ({"side": "A"}, "side must be"),
        ({"k": 1}, "k=1"),
    ],
)
def test_bad_options(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(ID, **options)


def played_on(env):
    """What three more steps give, each to the last free cell."""
    if isinstance(env, aec.raw_env):
        return [(env.step(env.board.legal_cells()[-1]), env.last()) for _ in range(3)]
    last = partial(mostly_legal, rng=np.random.default_rng(0))
    return [env.step(last(9 * env.unwrapped.action_masks())) for _ in range(2)]


def in_another_process(env):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(copy.copy, [env])


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, pytest.param(in_another_process, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("make", "action"),
    [
        (partial(gymnasium.make, ID, size=5, opponent="easy"), 0),
        (partial(gymnasium.make_vec, ID, 3, size=5), [0, 0, 0]),
        (
            partial(gymnasium.make_vec, ID, 2, size=5, opponent=after_the_last_move, side="X"),
            [0, 0],
        ),
        (aec.env, 0),
    ],
)
def test_a_copy_in_mid_game_plays_on_alike(make, action, duplicate):
    env = make()
    env.reset(seed=0)
    env.step(action)
    twin = pickle.loads(pickle.dumps(duplicate(env)))
    assert_same(played_on(twin), played_on(env))


@pytest.mark.slow
@pytest.mark.parametrize("context", ["spawn", None])
def test_under_async_vector_env(context):
    ours = gymnasium.make_vec(ID, 2)
    theirs = gymnasium.make_vec(ID, 2, "async", {"context": context})
    try:
        assert_same(ours.reset(seed=0), theirs.reset(seed=0))
        for cell in range(9):
            assert_same(ours.step([cell] * 2), theirs.step([cell] * 2))
    finally:
        theirs.close()


def test_rendering(capsys):
    frames = {}
    for mode in ["ansi", "rgb_array", "human"]:
        env = aec.env((2, 3), render_mode=mode, screen_height=100)
        env.step(1)
        env.step(5)
        frames[mode] = env.render()
    assert frames["ansi"] == ".X.\n..O"
    assert capsys.readouterr().out == ".X.\n...\n\n" + ".X.\n..O\n\n" * 2
    image = frames["rgb_array"]
    assert (image.shape, image.dtype) == ((67, 100, 3), np.uint8)
    assert (image[16, 49].tolist(), image[49, 74].tolist()) == ([47, 127, 224], [217, 105, 15])
    vector = gymnasium.make_vec(ID, 2, side="X", render_mode="ansi")
    assert vector.render() == (str(Board()),) * 2


# These warnings are about what tictactoe_v3 does too, where the test knows to excuse it by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each|numpy array is all)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_pettingzoos_checks(shape):
    api_test(aec.env(**shape), num_cycles=100)
    api_test(aec.raw_env(**shape), num_cycles=100)
    seed_test(partial(aec.env, **shape))


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="this PettingZoo has no registry")
def test_it_is_registered_with_pettingzoo():
    assert pettingzoo.make("aec", "tictactoe_rs/tictactoe-v0", size=4).unwrapped.board == Board(4)


@pytest.mark.slow
def test_on_3x3_it_is_tictactoe_v3_step_for_step():
    pytest.importorskip("pygame")
    ours, theirs = aec.env(), pettingzoo.make("aec", "classic/tictactoe-v3")
    rng, endings = random.Random(0), set()
    for agent in theirs.possible_agents:
        assert ours.observation_space(agent) == theirs.observation_space(agent)
        assert ours.action_space(agent) == theirs.action_space(agent)
    names = ["agents", "agent_selection", "rewards", "terminations", "truncations", "infos"]
    for seed in range(300):
        ours.reset(seed)
        theirs.reset(seed)
        for pair in zip(ours.agent_iter(), theirs.agent_iter(), strict=True):
            assert len(set(pair)) == 1
            assert_same(last := ours.last(), theirs.last())
            assert_same(*([env.observe(a) for a in env.possible_agents] for env in (ours, theirs)))
            cells = np.flatnonzero(last[0]["action_mask"] | (rng.random() < 0.1))
            action = None if last[2] else rng.choice(cells)
            endings.add(last[1:4])
            ours.step(action)
            theirs.step(action)
            assert_same(*([getattr(env, name) for name in names] for env in (ours, theirs)))
    assert len(endings) == 6  # playing on, won, lost, drawn, and both sides of a taken cell


def test_the_raw_environment_refuses_a_taken_cell():
    env = aec.raw_env()
    env.step(4)
    with pytest.raises(IllegalMoveError, match="taken"):
        env.step(4)
    assert (env.agent_selection, env.board.moves) == ("player_2", [(1, 1)])


@pytest.mark.parametrize("make", [gymnasium.make, partial(gymnasium.make_vec, num_envs=4)])
def test_a_generator_that_is_assigned_takes_over(make):
    def openings(env, generator):
        env.np_random = np.random.default_rng(generator)
        assert env.np_random_seed == -1
        return [env.reset()[0].tolist() for _ in range(9)]

    used = make(ID)
    used.reset(seed=0)
    assert openings(used, 5) == openings(make(ID), 5) != openings(used, 6)


def test_a_list_of_seeds_leaves_no_stale_seed():
    env = gymnasium.make_vec(ID, 2)
    env.reset(seed=7)
    assert env.np_random_seed == 7
    env.reset(seed=[1, 2])
    assert env.np_random_seed == -1


def test_each_game_reports_its_own_seed():
    ours, theirs = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3, "sync")
    for seed, chosen, seeds in [
        (10, [True] * 3, (10, 11, 12)),
        (50, [False, True, False], (10, 51, 12)),
        (None, [True] * 3, (10, 51, 12)),
        ([1, None, 3], [True] * 3, (1, 51, 3)),
    ]:
        for env in (ours, theirs):
            env.reset(seed=seed, options={"reset_mask": np.array(chosen)})
        for env in (ours, theirs, copy.deepcopy(ours)):
            assert env.get_attr("np_random_seed") == seeds


def test_call_and_get_attr_give_what_single_environments_would():
    ours, theirs = (
        gymnasium.make_vec(ID, 3, render_mode="ansi"),
        gymnasium.make_vec(ID, 3, "sync", render_mode="ansi"),
    )
    assert_same(ours.reset(seed=0), theirs.reset(seed=0))
    for name in ["board", "mark", "render", "render_mode", "action_space", "observation_space"]:
        assert ours.get_attr(name) == theirs.get_attr(name)
    assert_same(ours.call("action_masks"), theirs.call("action_masks"))
    assert ours.autoreset_mode is AutoresetMode.NEXT_STEP


@pytest.mark.parametrize(("limit", "truncated"), [(2, True), (100, False)])
def test_max_episode_steps(limit, truncated):
    env = gymnasium.make_vec(ID, 2, size=5, side="X", opponent=1, max_episode_steps=limit)
    env.reset(seed=0)
    steps = [env.step(env.action_masks().argmax(axis=1))[3].tolist() for _ in range(2)]
    assert steps == [[False] * 2, [truncated] * 2]
    assert pickle.loads(pickle.dumps(env)).num_envs == 2


@pytest.mark.parametrize("opponent", ["random", after_the_last_move])
def test_vector_environments_share_no_metadata_and_a_bad_action_moves_no_game(opponent):
    make = partial(gymnasium.make_vec, ID, 2, side="X", opponent=opponent)
    env, other = make(), make(autoreset_mode="SameStep")
    assert env.metadata["autoreset_mode"] != other.metadata["autoreset_mode"]
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action 1 must be 0 to 8, not 9"):
        env.step([4, 9])
    assert env.call("board") == (Board(), Board())


@pytest.mark.slow
def test_ctrl_c_stops_a_large_step_and_leaves_every_game_as_it_was():
    env = gymnasium.make_vec(ID, 1000, size=200, k=5, side="X", opponent="easy")
    env.reset(seed=0)
    with ctrl_c_soon(0.5):
        env.step([0] * 1000)
    assert not np.asarray(env.boards).any()


def some_steps(env, **seed):
    seen = [env.reset(**seed)[0]]
    for _ in range(2):
        seen.append(env.step(env.unwrapped.action_masks().argmax(-1))[0])
    return np.array(seen).tolist()


KINDS = {
    "single": lambda: gymnasium.make(ID, size=9, k=9),
    "vector": lambda: gymnasium.make_vec(ID, 5, size=9, k=9),
    "one by one": lambda: gymnasium.make_vec(ID, 5, size=9, k=9, max_episode_steps=9),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_of_a_plain_reset_replays_its_games(kind):
    env = KINDS[kind]()
    assert some_steps(env) == some_steps(env, seed=env.np_random_seed) != some_steps(env)


def test_a_generator_can_be_assigned_to_either_kind_of_vector():
    envs = [
        KINDS["vector"](),
        KINDS["one by one"](),
        gymnasium.make_vec(ID, 2, opponent=after_the_last_move),
    ]
    for env in envs:
        env.np_random = np.random.default_rng(5)
    assert some_steps(envs[0]) == some_steps(envs[1])
    assert envs[2].np_random_seed == (-1, -1)


def test_attributes_are_as_in_a_sync_vector():
    ours, theirs = gymnasium.make_vec(ID, 2), gymnasium.make_vec(ID, 2, vectorization_mode="sync")
    for env in (ours, theirs):
        env.reset(seed=7)
        env.set_attr("note", "same")
        env.set_attr("own", [1, 2])
        with pytest.raises(ValueError, match="2"):
            env.set_attr("own", [1])
        names = ["np_random_seed", "note", "own"]
        # Gymnasium 1.1 cannot copy its own vector environment.
        kept = copy.deepcopy(env) if env is ours else env
        assert list(map(kept.get_attr, names)) == [(7, 8), ("same", "same"), (1, 2)]
    with pytest.raises(ValueError, match='only vectorization_mode="sync"'):
        ours.set_attr("board", Board())

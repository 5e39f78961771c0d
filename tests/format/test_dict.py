"""A Board as JSON, in a database and behind a web route."""

import asyncio
import itertools
import json
import sqlite3
from contextlib import closing
from typing import Annotated

import httpx
import numpy as np
import pydantic
import pytest
from fastapi import Body, FastAPI

from tictactoe_rs import Board, Move, best_move

# Users have stored text like this. Never change it; add that of a new version beside it.
VERSION_1 = (
    '{"version": 1, "size": [3, 4], "k": 3, "first": "O", "start": "OX../..../....", '
    '"moves": [[1, 1], [2, 3]]}'
)
LOADED = Board.from_position("OX../..../....", first="O").after(1, 1).after(2, 3)


class Game(pydantic.BaseModel):
    board: Board


def test_the_text_of_version_1():
    assert json.dumps(LOADED.to_dict()) == VERSION_1
    twin = Board.from_dict(json.loads(VERSION_1))
    assert (twin, twin.moves) == (LOADED, [(1, 1), (2, 3)])


@pytest.mark.parametrize(
    "board", [Board(), Board.from_moves([0, 3, 1, 4, 2]), LOADED, Board.from_position(["X."], k=2)]
)
def test_a_game_survives_json_and_sqlite(board):
    with closing(sqlite3.connect(":memory:")) as database:
        (text,) = database.execute("select json(?)", [json.dumps(board.to_dict())]).fetchone()
    assert json.loads(text) == board.to_dict()
    twin = Board.from_dict(json.loads(text))
    assert (twin, twin.moves, twin.result) == (board, board.moves, board.result)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 0}, "format version must be"),
        ({"version": True}, "format version must be"),
        ({"size": [10**9, 3], "moves": itertools.count()}, "size must be"),
        ({"k": None}, "k must be"),
        ({"first": "x"}, "first must be"),
        ({"start": "OX.........."}, "its start is not"),
        ({"start": "ox../..../...."}, "its start is not"),
        ({"start": ""}, "its start is not"),
        ({"start": 5}, "its start must be a str"),
        ({"start": "XX../..../...."}, "mark counts do not fit"),
        ({"moves": [[1, 1], [0, 1]]}, r"moves\[1\] is already taken by X"),
        ({"moves": [[1.0, 1]]}, r"moves\[0\]: a move is"),
        ({"moves": itertools.repeat([1, 1])}, "already taken"),
        ({"moves": "11"}, "its moves must be a list"),
        ({"move": []}, "'move' is not one of its keys"),
    ],
)
def test_a_damaged_dict_is_refused_with_its_cause(change, message):
    with pytest.raises(ValueError, match=f"damaged Board dict: .*{message}"):
        Board.from_dict(json.loads(VERSION_1) | change)


def test_what_is_missing_newer_or_no_dict():
    for key in (data := json.loads(VERSION_1)):
        with pytest.raises(ValueError, match=f"it has no .*{key}"):
            Board.from_dict({name: data[name] for name in data if name != key})
    with pytest.raises(ValueError, match=r"version 2.*upgrade"):
        Board.from_dict({"version": 2})
    with pytest.raises(ValueError, match="is a dict"):
        Board.from_dict(VERSION_1)


def test_a_pydantic_field():
    game = Game(board=LOADED)
    assert game.model_dump() == {"board": json.loads(VERSION_1)}
    assert Game.model_validate_json(game.model_dump_json()).board.moves == LOADED.moves
    with pytest.raises(pydantic.ValidationError, match="is a dict"):
        Game(board=5)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_its_schema_and_its_validation_agree(mode):
    import jsonschema  # this takes seconds

    stored, schema = Game(board=LOADED).model_dump(), Game.model_json_schema(mode=mode)
    for valid in (stored, json.loads(json.dumps(stored), parse_int=float)):
        jsonschema.validate(valid, schema)
        assert Game(**valid).board.moves == LOADED.moves
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"board": Board().to_dict() | {"k": 0}}, schema)


def test_a_fastapi_route():
    app = FastAPI()

    @app.post("/reply")
    def reply(game: Game) -> Game:
        return Game(board=game.board.after(best_move(game.board)))

    async def post(board):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://localhost/reply", json={"board": board})

    board = Board.from_dict(asyncio.run(post(LOADED.to_dict())).json()["board"])
    assert board.moves == [*LOADED.moves, best_move(LOADED)]
    refused = asyncio.run(post(LOADED.to_dict() | {"k": 9}))
    assert (refused.status_code, "k must be" in refused.text) == (422, True)
    assert "moves" in json.dumps(app.openapi())


def test_the_other_hooks_of_pydantic():
    class Strict(pydantic.BaseModel):
        board: Board = pydantic.Field(strict=True)

    stored = {"board": LOADED.to_dict()}
    assert Strict.model_validate_json(Strict(board=LOADED).model_dump_json()).board == LOADED
    with pytest.raises(pydantic.ValidationError, match="instance of Board"):
        Strict(**stored)
    assert json.loads(Game(board=LOADED).model_dump_json(serialize_as_any=True)) == stored


def test_the_spellings_that_fastapi_needs_for_a_bare_board():
    app = FastAPI()

    @app.post("/echo")
    def echo(board: Annotated[Board, Body()]) -> dict[str, Board]:
        return {"board": board}

    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://localhost/echo", json=LOADED.to_dict())

    assert asyncio.run(post()).json() == {"board": LOADED.to_dict()}


def test_moves_are_a_pydantic_field():
    class Played(pydantic.BaseModel):
        moves: list[Move]

    played = Played(moves=[4, [0, 0], "c1", np.int8(2), np.array([1, 0])])
    assert played.moves == [4, (0, 0), "c1", 2, (1, 0)]
    assert Played.model_validate_json(played.model_dump_json()) == played
    assert len(Played.model_json_schema()["properties"]["moves"]["items"]["anyOf"]) == 3
    for no_move in [True, 1.5, None, [0, 1, 2]]:
        with pytest.raises(pydantic.ValidationError):
            Played(moves=[no_move])

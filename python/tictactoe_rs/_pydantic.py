"""A Board as a pydantic field, in the form of `Board.to_dict`. Only pydantic leads here."""

from typing import Any

from pydantic_core import core_schema as schemas

from ._core import Board


def core_schema() -> schemas.CoreSchema:
    return schemas.no_info_plain_validator_function(
        lambda value: value if isinstance(value, Board) else Board.from_dict(value),
        serialization=schemas.plain_serializer_function_ser_schema(Board.to_dict),
    )


def json_schema(longest_side: int) -> dict[str, Any]:
    def integer(least: int) -> dict[str, Any]:
        return {"type": "integer", "minimum": least, "maximum": longest_side - 1 + least}

    def pair(least: int) -> dict[str, Any]:
        return {"type": "array", "items": integer(least), "minItems": 2, "maxItems": 2}

    properties = {
        "version": {"type": "integer", "const": 1},
        "size": pair(least=1),
        "k": integer(least=1),
        "first": {"type": "string", "enum": ["X", "O"]},
        "start": {"anyOf": [{"type": "string", "pattern": "^[XO./]+$"}, {"type": "null"}]},
        "moves": {"type": "array", "items": pair(least=0), "maxItems": longest_side**2},
    }
    return {
        "title": "Board",
        "description": "A game: the position that it began from, if any, and the moves since.",
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
        "examples": [Board.from_moves([0, 4]).to_dict()],
    }

"""A Board as a pydantic field, in the form of `Board.to_dict`. Only pydantic leads here."""

from functools import cache
from typing import Any

from pydantic_core import SchemaSerializer
from pydantic_core import core_schema as schemas

from ._core import Board


def core_schema() -> schemas.CoreSchema:
    from_dict = schemas.no_info_plain_validator_function(_board)
    # In strict mode Python must pass a Board, but JSON has no other way than the dict.
    strict = schemas.json_or_python_schema(from_dict, schemas.is_instance_schema(Board))
    to_dict = schemas.plain_serializer_function_ser_schema(Board.to_dict)
    return schemas.lax_or_strict_schema(from_dict, strict, serialization=to_dict)


@cache
def serializer() -> SchemaSerializer:
    """What pydantic asks a value for where it knows no type, as with `serialize_as_any`."""
    return SchemaSerializer(core_schema())


def _board(value: Any) -> Board:
    return value if isinstance(value, Board) else Board.from_dict(_with_integers(value))


def _with_integers(value: Any, depth: int = 3) -> Any:
    """JSON Schema counts 3.0 as an integer, so a whole float becomes one."""
    match value:
        case float() if value.is_integer():
            return int(value)
        case list() if depth:
            return [_with_integers(item, depth - 1) for item in value]
        case dict() if depth:
            return {key: _with_integers(item, depth - 1) for key, item in value.items()}
    return value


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

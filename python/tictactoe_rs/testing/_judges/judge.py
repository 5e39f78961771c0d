"""What judges: a function, or a method of a class whose objects each judge one game."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ..._presentation import shown
from .._calling import can_take

__tracebackhide__ = True


@dataclass(frozen=True)
class Judge:
    """A function, or else a class and the `method` of its objects that judges."""

    given: Callable[..., Any]
    method: str | None

    @classmethod
    def of(cls, given: Callable[..., Any], method: str | None) -> Judge:
        if not callable(given):
            raise TypeError(f"judge must be a function or a class, not {shown.value(given)}")
        if not inspect.isclass(given):
            return cls(given, method)
        methods = _methods(given)
        if method is None and len(methods) < 2:
            return cls(given, methods[0] if methods else None)
        if method is None or not callable(getattr(given, method, None)):
            listed = ", ".join(map(shown.value, methods))
            raise ValueError(
                f"method= must name the method of {shown.name(given)} that judges: {listed}"
            )
        return cls(given, method)

    @property
    def source(self) -> str:
        """The judge as a test would write it."""
        name, owner = shown.name(self.given), getattr(self.given, "__self__", None)
        if not name.isidentifier():
            return "judge"
        if not inspect.ismethod(self.given):
            return name
        made = shown.name(owner) if inspect.isclass(owner) else f"{shown.name(type(owner))}()"
        return f"{made}.{name}"

    @property
    def name(self) -> str:
        """The judge as a sentence would name it."""
        if self.source == "judge":
            return "the judge"
        name = self.source.replace("()", "")
        return f"{name}()" if self.method is None else f"{name}.{self.method}()"

    @property
    def needs_method(self) -> bool:
        """Whether a call must name the method."""
        is_the_only_one = inspect.isclass(self.given) and _methods(self.given) == [self.method]
        return self.method is not None and not is_the_only_one

    @cached_property
    def needs_side(self) -> bool:
        """Whether the class's constructor needs the size of the board."""
        if self.method is None or can_take(self.given, 0):
            return False
        if not can_take(self.given, 1):
            raise TypeError(
                f"{self.source} needs more, but a class is made with no argument, or with the "
                "board's side. Pass a function that makes one, and method="
            )
        return True

    def maker(self, side: int) -> Callable[[], Callable[..., object]]:
        """What gives the function that judges one game, on a board with this `side`."""
        given, method = self.given, self.method
        if method is None:
            return lambda: given
        make = partial(given, side) if self.needs_side else given
        return lambda: getattr(make(), method)


def _methods(given: type) -> list[str]:
    """The public methods of a class, without those of a built-in base class."""
    names = []
    for base in given.__mro__:
        for name, member in vars(base).items():
            if inspect.isfunction(getattr(member, "__func__", member)) and name not in names:
                names.append(name)
    public = [name for name in names if not name.startswith("_")]
    return ["__call__"] if not public and "__call__" in names else public

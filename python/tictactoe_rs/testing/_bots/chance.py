"""Telling whether a bot has drawn random numbers, which its answers need not show."""

import gc
import inspect
import pickle
import random
import sys
from typing import Any

# The most objects that are looked through for generators, in all and of one object's parts.
MOST_OBJECTS, MOST_PARTS = 1000, 50


def generator_states(bot: object) -> list[object]:
    """The state of each generator that the bot can be seen to reach, and of the global ones."""
    numpy: Any = sys.modules.get("numpy.random")
    generators, queue, seen = [random, *filter(None, [numpy])], [bot], {id(bot)}
    kinds = (random.Random, *((numpy.Generator, numpy.RandomState) if numpy else ()))
    for each in queue:
        if issubclass(type(each), kinds):
            generators.append(each)
            continue
        new = [part for part in _parts(each)[:MOST_PARTS] if id(part) not in seen]
        seen.update(map(id, new))
        queue += new[: MOST_OBJECTS - len(queue)]
    return list(map(_state, generators))


def _parts(value: Any) -> list[object]:
    """The objects that an object refers to. A function's are only the globals that it names."""
    if inspect.isfunction(value):
        named = [value.__globals__.get(name) for name in value.__code__.co_names]
        return [*named, value.__closure__, value.__defaults__, value.__kwdefaults__]
    if inspect.isroutine(value):
        return [getattr(value, name, None) for name in ("__self__", "__func__")]
    return [] if inspect.ismodule(value) or inspect.isclass(value) else gc.get_referents(value)


def _state(generator: Any) -> object:
    if isinstance(generator, random.SystemRandom):
        return object()  # It has no state to compare, so it counts as used.
    if hasattr(generator, "getstate"):
        return generator.getstate()
    # NumPy's states hold arrays, which == does not compare whole.
    is_legacy = hasattr(generator, "get_state")
    return pickle.dumps(generator.get_state() if is_legacy else generator.bit_generator.state)

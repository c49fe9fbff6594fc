"""How kernels are compiled, and the bit instructions that numba does not expose."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit, types
from numba.extending import intrinsic, register_jitable

from hemicycle.imports import follow_imports


def kernel(function: Callable) -> Callable:
    """Compile on first use, cache on disk, and run without the GIL."""
    _name_after_sources(function)
    try:
        return njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # Neither the install nor the home can be written to.
        return njit(nogil=True, error_model="numpy")(function)


def inlined(function: Callable) -> Callable:
    """A part of the kernels that call it. It compiles faster, having no entry from Python.

    Numba stops counting references to a part's arrays only if the part is short and each array's
    last use is plain. A hot loop that does count them takes half as long again.
    """
    return register_jitable(forceinline=True, error_model="numpy")(function)


def _name_after_sources(function: Callable) -> None:
    """A workaround: numba's cache notices a change to a function's file, but not to its imports.

    It files a function under its qualified name, so that name gets a digest of them all.
    """
    file, top = Path(function.__code__.co_filename), function.__module__.partition(".")[0]
    package = next((folder for folder in file.parents if folder.name == top), file)
    function.__qualname__ += "_" + _source_digest(file, package)


@cache
def _source_digest(file: Path, package: Path) -> str:
    return follow_imports([file], package)[0][:8]


def _instruction(definition: Callable) -> Callable[[Any], int]:
    return intrinsic(definition)


@_instruction
def count_bits(_context: Any, _word: Any) -> tuple[Any, Callable]:
    """How many bits of a word are set."""
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_instruction
def lowest_bit(_context: Any, _word: Any) -> tuple[Any, Callable]:
    """The position of a word's lowest set bit, or 64 if it has none."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate

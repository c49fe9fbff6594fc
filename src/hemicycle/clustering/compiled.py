"""How kernels are compiled, and the bit instructions that numba does not expose."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba import njit, types
from numba.extending import intrinsic

# numba's cache notices a change to a function's own file, but not to a file that it calls into.
# So the cache's key, which is the function's qualified name, carries a digest of them all.
_SOURCES = map(Path.read_bytes, sorted(Path(__file__).parent.rglob("*.py")))
_DIGEST = sha256(b"".join(source for source in _SOURCES if b"kernel" in source))


def kernel(function: Callable, **options: Any) -> Callable:
    """Compile on first use, cache on disk, and run without the GIL."""
    function.__qualname__ += "_" + _DIGEST.hexdigest()[:8]
    compiled = njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Neither the install nor the home can be written to.
        compiled.enable_caching()
    return compiled


def hot_kernel(function: Callable) -> Callable:
    """A kernel that allocates nothing, so that numba need not count references to its arrays."""
    return kernel(function, _nrt=False, forceinline=True)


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

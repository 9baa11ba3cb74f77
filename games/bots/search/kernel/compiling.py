"""How the kernel is compiled, and the operations that it takes straight from the processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from games.bots.search.cache import kernel_folder

F = TypeVar("F", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(kernel_folder())  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """For the innermost loops, and the features, which share much of their work."""
    return cast(F, numba.njit(nogil=True, error_model="numpy", forceinline=True)(function))


def entry_point(function: F) -> F:
    """Called from Python, and kept on disk with all that it calls."""
    return cast(F, numba.njit(nogil=True, error_model="numpy", cache=True)(function))


intrinsic: Callable[[Any], Any] = extending.intrinsic
_cgutils: Any = cgutils
_ZERO_IS_UNDEFINED = ir.Constant(ir.IntType(1), False)


@intrinsic
def count(typing: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest(typing: Any, cards: Any) -> Any:
    """The lowest bit that is set; 64 if none is."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(args[0], _ZERO_IS_UNDEFINED)


@intrinsic
def highest(typing: Any, cards: Any) -> Any:
    """The highest bit that is set; -1 if none is."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(ir.Constant(ir.IntType(64), 63), builder.ctlz(args[0], _ZERO_IS_UNDEFINED))

    return types.int64(types.int64), generate


@intrinsic
def blank(typing: Any, dtype: Any) -> Any:
    """A record of zeros that lasts until the function returns.

    `np.zeros(1, dtype)[0]` would not: numba frees an array after its last use, whatever still points into it.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            record = builder.alloca(context.get_data_type(dtype.dtype))
        record.align = 8
        _cgutils.memset(builder, record, ir.Constant(ir.IntType(64), dtype.dtype.size), 0)
        return record

    return dtype.dtype(dtype), generate


@intrinsic
def overwrite(typing: Any, record: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _cgutils.raw_memcpy(builder, *args, ir.Constant(ir.IntType(64), record.size), 1)

    return (types.void(record, source), generate) if record == source else None

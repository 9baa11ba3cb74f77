"""How the kernel is compiled, and the four operations that it takes straight from the processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import extending, types

from games.bots.search.cache import kernel_folder
from games.bots.search.kernel.layout import HIDDEN, OUTPUT_ROW

F = TypeVar("F", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(kernel_folder())  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


def entry_point(function: F) -> F:
    """Called from Python, and kept on disk with all that it calls."""
    return cast(F, numba.njit(nogil=True, error_model="numpy", cache=True)(function))


intrinsic: Callable[[Any], Any] = extending.intrinsic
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
def rate(typing: Any, net: Any, features: Any) -> Any:
    """`maximum(net.rows[features].sum(axis=0), 0) @ net.rows[OUTPUT_ROW]`, in vector registers throughout.

    Nearly all of a playout is spent here, and numba does not vectorise the plain loops.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), HIDDEN)
        rows, zeros = builder.bitcast(args[0], vector.as_pointer()), ir.Constant(vector, None)

        def row(index: Any) -> Any:
            return builder.load(builder.gep(rows, [index]), align=4)

        total = zeros
        for position in range(len(features)):
            total = builder.fadd(total, row(builder.extract_value(args[1], position)))
        active = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
        terms, width = builder.fmul(active, row(ir.Constant(ir.IntType(64), OUTPUT_ROW))), HIDDEN
        while width > 1:
            width //= 2
            lanes = ir.VectorType(ir.IntType(32), width)
            halves = (ir.Constant(lanes, list(range(start, start + width))) for start in (0, width))
            terms = builder.fadd(*(builder.shuffle_vector(terms, terms, half) for half in halves))
        return builder.extract_element(terms, ir.Constant(ir.IntType(32), 0))

    return types.float32(net, features), generate

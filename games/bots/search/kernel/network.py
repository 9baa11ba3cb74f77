"""Running a net, in vector registers throughout, since numba does not vectorise the plain loops.

Features are a tuple: a specialist's number or the `summed` features that several choices share, and then row numbers.
The order of the arithmetic is fixed, so every processor gives the same rating.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types

from games.bots.search.kernel.compiling import intrinsic
from games.bots.search.kernel.layout import DENSE, HIDDEN, OUTPUT_ROW, ROW_UNIT, ROWS

_BYTES, _SHORTS, _FLOATS = (ir.VectorType(kind, HIDDEN) for kind in (ir.IntType(8), ir.IntType(16), ir.FloatType()))
_LANES = 8  # floats in a register


class _Sums(types.Type):
    """A specialist's number, and the sum of some of its rows."""


@extending.register_model(_Sums)
class _SumsModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Sums) -> None:
        super().__init__(manager, kind, ir.LiteralStructType([ir.IntType(64), _SHORTS]))  # type: ignore[no-untyped-call]


_SUMS = _Sums("sums")


@intrinsic
def summed(typing: Any, net: Any, features: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        specialist, total = _add_rows(builder, signature, args)
        blank = ir.Constant(context.get_value_type(_SUMS), None)
        return builder.insert_value(builder.insert_value(blank, specialist, 0), total, 1)

    return _SUMS(net, features), generate


@intrinsic
def rate(typing: Any, net: Any, features: Any) -> Any:
    """`maximum(dense @ maximum(rows[features].sum(axis=0), 0) + biases, 0) @ outputs`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        specialist, total = _add_rows(builder, signature, args)
        zeros = ir.Constant(_SHORTS, None)
        hidden = builder.sitofp(builder.select(builder.icmp_signed(">", total, zeros), total, zeros), _FLOATS)
        dense = _field(builder, args[0], net.offset("dense"), _FLOATS, builder.mul(specialist, _number(DENSE + 1)))
        *units, last = (builder.load(builder.gep(dense, [_number(row)]), align=4) for row in range(OUTPUT_ROW + 1))

        terms = [_fold(builder, builder.fmul(hidden, unit), _LANES) for unit in units]
        while len(terms) > DENSE // _LANES:
            terms = [_add_neighbours(builder, *terms[index : index + 2]) for index in range(0, len(terms), 2)]
        inputs = builder.shuffle_vector(*terms, _lanes(range(DENSE)))
        biases, outputs = (_pick(builder, last, range(start, start + DENSE)) for start in (0, DENSE))
        inputs = builder.fadd(builder.fmul(inputs, ir.Constant(inputs.type, [1 / ROW_UNIT] * DENSE)), biases)
        zeros = ir.Constant(inputs.type, None)
        active = builder.select(builder.fcmp_ordered(">", inputs, zeros), inputs, zeros)
        return builder.extract_element(_fold(builder, builder.fmul(active, outputs), 1), _number(0))

    return types.float32(net, features), generate


def _add_rows(builder: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    net, features = signature.args
    first, *rest = (builder.extract_value(args[1], position) for position in range(len(features)))
    specialist, total = first, ir.Constant(_SHORTS, None)
    if features[0] == _SUMS:
        specialist, total = builder.extract_value(first, 0), builder.extract_value(first, 1)
    rows = _field(builder, args[0], net.offset("rows"), _BYTES, builder.mul(specialist, _number(ROWS)))
    for row in rest:
        total = builder.add(total, builder.sext(builder.load(builder.gep(rows, [row]), align=1), _SHORTS))
    return specialist, total


def _field(builder: Any, record: Any, offset: int, row: Any, index: Any) -> Any:
    """The address of a row in one of a record's arrays."""
    start = builder.gep(builder.bitcast(record, ir.IntType(8).as_pointer()), [_number(offset)])
    return builder.gep(builder.bitcast(start, row.as_pointer()), [index])


def _fold(builder: Any, terms: Any, lanes: int) -> Any:
    """Add the upper half to the lower, until only so many lanes are left."""
    while (half := terms.type.count // 2) >= lanes:
        terms = builder.fadd(_pick(builder, terms, range(half)), _pick(builder, terms, range(half, 2 * half)))
    return terms


def _add_neighbours(builder: Any, one: Any, other: Any) -> Any:
    evens, odds = (builder.shuffle_vector(one, other, _lanes(range(start, 2 * _LANES, 2))) for start in (0, 1))
    return builder.fadd(evens, odds)


def _pick(builder: Any, vector: Any, lanes: range) -> Any:
    return builder.shuffle_vector(vector, vector, _lanes(lanes))


def _lanes(lanes: range) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))


def _number(value: int) -> Any:
    return ir.Constant(ir.IntType(64), value)

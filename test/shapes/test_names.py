"""Names are single letters here, so that "N*W" stands for ["N", "*", "W"]."""

from itertools import product

import pytest

from mlir_passes.shapes import DimNameError, names


def test_unify_accepts_exactly_the_lists_that_one_naming_explains():
    def is_distinct(letters):
        named = [letter for letter in letters if letter != "*"]
        return len(named) == len(set(named))

    lists = [letters for rank in range(4) for letters in product("ABC*", repeat=rank) if is_distinct(letters)]
    for lhs, rhs in product(lists, lists):
        rank = max(len(lhs), len(rhs))
        columns = [
            set(pair) - {"*"} or {"*"} for pair in zip("".join(lhs).rjust(rank, "*"), "".join(rhs).rjust(rank, "*"))
        ]
        merged = tuple(min(column) for column in columns)
        if all(len(column) == 1 for column in columns) and is_distinct(merged):
            assert names.unify_from_right(lhs, rhs) == merged
        else:
            with pytest.raises(DimNameError) as error:
                names.unify_from_right(lhs, rhs)
            assert f"{list(lhs)} and {list(rhs)}" in str(error.value)


def call(rule, arguments):
    return getattr(names, rule)(*(list(argument) if isinstance(argument, str) else argument for argument in arguments))


@pytest.mark.parametrize(
    ("rule", "arguments", "expected"),
    [
        ("broadcast_to", ("W", "H*"), "HW"),
        ("expand", ("HW", 4), "**HW"),
        ("expand", ("HW", 2), "HW"),
        ("transpose", ("NHW", ["W", 0, -2]), "WNH"),
        ("reshape", ("NHWC", (2, 3, 4, 5), (2, 12, 1, 5)), "N**C"),
        ("reshape", ("NC", (None, 6), (None, 2, 3)), "N**"),
        ("reduce", ("NHW", ["H", -1]), "N"),
        ("reduce", ("NHW",), ""),
        ("reduce", ("NHW", []), "NHW"),
        ("squeeze", ("NCHW", (1, None, 1, 0)), "CW"),
        ("squeeze", ("NCH", (1, 3, 1), "CH"), "NC"),
        ("diagonal", ("HWC",), "C*"),
        ("diagonal", ("NHWC", -1, 1), "NW*"),
        ("cat", ([list("N*"), list("**"), list("*C")],), "NC"),
        ("matmul", ("K", "J"), ""),
        ("matmul", ("MK", "K"), "M"),
        ("matmul", ("K", "BKN"), "BN"),
        ("matmul", ("MK", "JN"), "MN"),
        ("matmul", ("*K", "K*"), "**"),
        ("matmul", ("A*MK", "BKN"), "ABMN"),
        ("bmm", ("*MK", "BKN"), "BMN"),
        ("addmm", ("N", "MK", "K*"), "MN"),
        ("addmv", ("M", "*K", "K"), "M"),
        ("baddbmm", ("B**", "*MK", "*KN"), "BMN"),
        ("tensordot", ("AKB", "CK", "K", [1]), "ABC"),
        ("cdist", ("A*MD", "BND"), "ABMN"),
    ],
)
def test_result_names(rule, arguments, expected):
    assert call(rule, arguments) == tuple(expected)


@pytest.mark.parametrize(
    ("rule", "arguments", "message"),
    [
        ("validate", ("N*N",), "duplicate name 'N' in ['N', '*', 'N']"),
        ("validate", ("NC", 3), "expected 3 dimension names"),
        ("validate", ([""],), "non-empty strings"),
        ("validate", ([None],), "non-empty strings"),
        ("unify_from_right", ("HW", "WH"), "'W' and 'H' are at the same position from the right"),
        ("unify_from_right", ("N*", "N"), "'N' is misaligned"),
        ("broadcast_to", ("HW", "W"), "more axes than its target"),
        ("expand", ("HW", 1), "cannot expand ['H', 'W'] to rank 1"),
        ("transpose", ("HW", [0]), "each axis must appear once"),
        ("transpose", ("HW", [0, "H"]), "repeated"),
        ("reshape", ("N", (2, 3), (6,)), "expected 2 dimension names"),
        ("reduce", ("HW", [2]), "between -2 and 1"),
        ("reduce", ("HW", "C"), "name 'C' not found in ['H', 'W']"),
        ("reduce", ("H*", "*"), "by the wildcard"),
        ("diagonal", ("HW", 1, -1), "repeated"),
        ("cat", ([],), "nothing to concatenate"),
        ("cat", ([[]],), "scalar"),
        ("cat", ([["C"], ["N", "C"]],), "ranks differ"),
        ("cat", ([["N"], ["C"]],), "cannot concatenate ['N'] and ['C']"),
        ("matmul", ("", "K"), "at least 1 axis"),
        ("matmul", ("NK", "KN"), "['N', 'K'] and ['K', 'N']: the result ['N', 'N'] would have the duplicate name"),
        ("matmul", ("BMK", "KB"), "duplicate name 'B'"),
        ("matmul", ("AMK", "BKN"), "['A', 'M', 'K'] and ['B', 'K', 'N']: 'A' and 'B'"),
        ("matmul", ("*MB", "BKN"), "'B' is misaligned"),
        ("bmm", ("MK", "BKN"), "expected 3 dimension names"),
        ("addmm", ("M", "MK", "KN"), "'M' and 'N'"),
        ("addmv", ("K", "MK", "K"), "'K' and 'M'"),
        ("baddbmm", ("NM", "BMK", "BKN"), "'M' and 'N'"),
        ("tensordot", ("AK", "AK", "K", "K"), "duplicate name 'A'"),
        ("tensordot", ("AK", "BK", "K", ""), "do not pair up"),
        ("cdist", ("MD", "MD"), "duplicate name 'M'"),
        ("cdist", ("D", "ND"), "at least 2 axes"),
    ],
)
def test_errors(rule, arguments, message):
    with pytest.raises(DimNameError) as error:
        call(rule, arguments)
    assert message in str(error.value)


def test_keepdims_keeps_names_and_still_checks_axes():
    assert names.reduce(["N", "C"], ["C"], keepdims=True) == ("N", "C")
    with pytest.raises(DimNameError, match="not found"):
        names.reduce(["N", "C"], ["H"], keepdims=True)


def test_a_string_is_one_name_and_never_a_list_of_letters():
    assert names.axis_of(["batch", "time"], "time") == 1
    assert names.reduce(["batch", "time"], "time") == ("batch",)
    with pytest.raises(DimNameError, match="must be a list"):
        names.validate("batch")

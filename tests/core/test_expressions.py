import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.data.expressions import FUNCTIONS, Operation, Reference, parse
from linreg_gui.core.data.features import build, feature, shaped
from linreg_gui.core.data.notation import TYPED
from linreg_gui.core.errors import InputError

NAMES = [
    "size",
    "width",
    "floor area",
    "class",
    "房价",
    "a`b",
    "x^2",
    "x",
    "1",
    "面积（平方米）",
    "price",
]
DATA = dataset_of("t", {name: [4.0 + index] for index, name in enumerate(NAMES)})
TARGET = len(NAMES) - 1


def value_of(text):
    return build([feature(text, DATA, TARGET).tree], DATA.values)[0, 0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("SIZE", 4),
        ("col2", 5),
        ("size^2", 16),
        ("size²", 16),
        ("size⁻¹", 0.25),
        ("√size*width", 10),
        ("-size^2", -16),
        ("2*size^2", 32),
        ("size^3^2", 4**9),
        ("size-width-1", -2),
        ("1/size", 0.25),
        ("size × width ÷ 2", 10),
        ("LN(size)", np.log(4)),
        ("floor area", 6),
        ("`floor area`*class", 42),
        ("floor area*class", 42),
        ("sqrt(floor area)^2 + floor area²", 42),
        ("面积（平方米）*size", 52),
        ("面积/size", 13 / 4),
        ("房价+`a``b`", 17),
        ("x^2", 10),
        ("(x^2)", 121),
        ("size*pi", 4 * np.pi),
        ("size^9^9^9", np.inf),
    ],
)
def test_values(text, value):
    assert_allclose(value_of(text), value)
    assert_allclose(value_of(feature(text, DATA, TARGET).source), value)


def test_a_click_on_square_is_not_the_column_named_like_it():
    assert value_of(shaped("{}^2", DATA, NAMES.index("x"))) == 121


def test_a_very_long_name_can_be_used():
    data = dataset_of("t", {"How many " * 80: [3], "y": [1]})
    assert feature(shaped("{}^2", data, 0), data, 1).columns == (0,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("szie", "Did you mean “size”"),
        ("sqr(size)", "Did you mean sqrt"),
        ("price*2", "is the target"),
        ("2+2", "uses no column"),
        ("", "not a column or a formula"),
        ("size width", "backticks"),
        ("size*1e999", "not a column or a formula"),
        ("__import__('os')", "no function"),
        ("size.real", "no column"),
        ("size+" * 200 + "size", "Characters in a feature: "),
        ("-" * 490 + "size", "Nested operations"),
        ("(" * 240 + "size" + ")" * 240, "not a column or a formula"),
        ("(-" * 160 + "size" + ")" * 160, "Nested operations"),
        ("x^" * 249 + "x", "Nested operations"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        value_of(text)


trees = st.recursive(
    st.sampled_from([Reference(*column) for column in enumerate(NAMES)]) | st.floats(0, 1e300),
    lambda inner: (
        st.builds(Operation, st.sampled_from("+-*/^"), st.tuples(inner, inner))
        | st.builds(Operation, st.sampled_from([*FUNCTIONS, "negative"]), st.tuples(inner))
    ),
    max_leaves=10,
)


@given(trees)
def test_typed_form_parses_back_to_the_same_tree(tree):
    assert parse(f"({TYPED.write(tree)})", DATA) == tree


def test_any_text_is_refused_or_has_a_stable_spelling():
    pieces = [*NAMES, *"+-*/^()()²⁻√`. ,'\n\0", "**", "2", "1e9", "sqrt(", "log(", "π", "col3"]
    chance, accepted = random.Random(0), 0
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        try:
            source = feature(text, DATA, TARGET).source
        except InputError:
            continue
        accepted += 1
        assert feature(source, DATA, TARGET).source == source
        assert_allclose(value_of(source), value_of(text))
    assert accepted > 200

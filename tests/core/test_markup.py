import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.core.lecture.markup import Span, as_text, spans_of

SIGNS = st.text(st.sampled_from("$$**\\ ab1{房\n"), max_size=30)


@pytest.mark.parametrize(
    "text",
    [
        "from $5 to $10",
        "$20,000 and $30,000",
        "$ x $",
        "2 * 3 * 4",
        "2*3*4 and length*width*height",
        "θ* is the best θ*",
        "<b>not</b> bold, _nor_ `code` [a](link)",
        "C:\\data\\new",
        "$$ $$",
        "*open",
        "****four****",
    ],
)
def test_anything_else_stays_text(text):
    assert spans_of(text) == (Span(text),)
    assert as_text(text) == text


def test_mathematics_bold_and_italics():
    assert spans_of(r"**Is $a*b*c$** *big*? \$1 $$x^2$$") == (
        Span("Is ", bold=True),
        Span("a*b*c", "inline", bold=True),
        Span(" "),
        Span("big", italic=True),
        Span("? $1 "),
        Span("x^2", "display"),
    )
    assert spans_of("很**重要**的")[1] == Span("重要", bold=True)
    assert spans_of("***both***") == (Span("both", bold=True, italic=True),)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(SIGNS)
def test_any_text_can_be_written_so_that_it_shows_as_it_is(text):
    assert spans_of(as_text(text)) == (Span(text),) * bool(text)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(SIGNS)
def test_markup_drops_only_its_own_signs(text):
    def letters(words):
        return [sign for sign in words if sign not in "$*\\"]

    assert letters("".join(span.text for span in spans_of(text))) == letters(text)

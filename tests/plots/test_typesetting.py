from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.lecture.markup import Script, spans_of
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.sheets.step_sheet import StepSheet
from linreg_gui.plots.typeset.formulas import formula, plain_text
from linreg_gui.plots.typeset.paragraph import Paragraph
from linreg_gui.plots.typeset.words import Body, Heading
from tests.plots.textbook import Textbook


def inked_columns(source):
    image = QImage(500, 60, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        Paragraph(spans_of(source), 20, 500).paint(painter, 0, 0, "#ff0000")
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(60, 500, 4).copy()
    assert (pixels[..., 2] == 255).all(), "all of it is in the colour of the words"
    return np.flatnonzero((pixels[..., 1] < 128).any(axis=0))


@pytest.mark.parametrize("start", ["ab", "𝜃𝜃"])
def test_a_formula_takes_its_own_width_among_the_words(start):
    width = 20 * formula(r"\frac{a+b}{2}").box.width()
    plain, with_formula = (
        inked_columns(f"{start} H"),
        inked_columns(rf"{start} $\frac{{a+b}}{{2}}$H"),
    )
    assert with_formula[-1] - plain[-1] == pytest.approx(width, abs=2)
    assert len(with_formula) - len(plain) > 0.6 * width


@pytest.mark.parametrize(
    "tex",
    [
        *(r"\frac{1}{", r"\frac{1}", "x^", r"\nosuch x", r"\text{<b>}", r"\text{房价}"),
        *(
            r"\def\a{\a\a}\a",
            r"\href{http://a}{b}",
            r"\hspace{9999em}x",
            "{" * 290 + "x" + "}" * 290,
        ),
        *("x" * 601, r"\color{white}{x}", r"\text{</mtext><mi>x</mi><mtext>}"),
    ],
    ids=range(13),
)
def test_a_bad_formula_is_shown_as_its_text(tex):
    assert formula(tex) is None
    assert plain_text(f"a ${tex}$") == f"a ${tex}$"
    assert Paragraph(spans_of(f"${tex}$"), 15, 9000).width > 3 * len(tex)


def test_a_title_on_one_line():
    assert plain_text(r"**The** $h_\theta(x) = \theta_0 + \frac{1}{2m} x^2$") == (
        "The h_θ(x)=θ₀+1/(2m)x²"
    )


@pytest.mark.parametrize("update", RULES)
@pytest.mark.parametrize("ridge", [0, 2])
def test_every_rule_can_be_typeset(update, ridge):
    sheet = StepSheet()
    sheet.present(Textbook().frame(settings={"update": update, "ridge": ridge}), LIGHT)
    assert "α" in formula(sheet.rule(), display=True).plain


@pytest.mark.parametrize(
    "words", ["Short.", "A long caption. " * 70, "没有空格的很长的句子" * 40, "x" * 900]
)
@pytest.mark.parametrize("plots", [("fit",), ("fit", "cost"), ()])
def test_words_stay_in_their_room_and_off_each_other(words, plots):
    frame = Textbook().frame(**{"plots": plots} if plots else {"hidden": ("plots",)})
    frame = replace(frame, script=Script("Title", words + r" $$\sum_{i=1}^m x$$", "An answer"))
    rooms = {Heading: (880, Heading.height_for(frame, 880)), Body: (352 if plots else 880, 400)}
    roles = []
    for kind in [Heading, Body][: 1 + (len(plots) < 2)]:
        plot = kind()
        plot.resize(*rooms[kind])
        plot.present(frame, LIGHT)
        plot.settle()
        roles += [block.role for block in plot.blocks]
        assert all(plot.page.contains(block.box) for block in plot.blocks)
        assert not any(a.box.intersects(b.box) for a, b in combinations(plot.blocks, 2))
    assert sorted(roles) == ["answer", "caption", "caption", "title"]

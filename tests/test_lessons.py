"""Every scene of every lesson shows what its caption claims.

A scene's check asserts the claims made in words, and returns the value behind each numeral of the
caption and the answer, in order, displayed formulas and subscripts aside.
So neither the text nor the scene can change without the other.
"""

import re
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.errors import ignore_progress
from linreg_gui.core.explain.diagnosis import diagnose
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.lecture.markup import formulas_in
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.hypothesis import Examples, query
from linreg_gui.export.figure import Figure, FigureSpec
from linreg_gui.export.handouts.pages import finished_frame
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.plots.typeset.formulas import formula, plain_text

SCENES = {scene.title: scene for lesson in lessons() for scene in lesson.scenes}
NUMERAL = re.compile(r"([Aa]bout |near )?(−?\d+(?:,\d{3})*(?:\.\d+)?)")
CHECKS = {}


def shows(title, **view):
    """Register a scene's check, with the parts of the view that its caption points at."""

    def register(check):
        CHECKS[title] = check, view
        return check

    return register


def runs(title):
    return [analyse(experiment).finished() for experiment in SCENES[title].experiments]


def changed(title, **settings):
    return analyse(SCENES[title].experiment.but(**settings)).finished()


def start(fit):
    return fit.in_data_units(fit.theta(0))


def end(fit):
    return fit.in_data_units(fit.theta(fit.run.last))


def final_cost(fit):
    return fit.cost(fit.run.last)


def rows(fit):
    examples = Examples(fit, np.arange(fit.design.m))
    return examples.X, examples.y


def errors(fit, step=None):
    X, y = rows(fit)
    return X @ fit.theta(fit.run.last if step is None else step) - y


def slope(fit, step):
    return rows(fit)[0].T @ errors(fit, step) / fit.design.m


def moves(fit):
    return np.diff(fit.run.thetas, axis=0)


def offsets(fit):
    return fit.run.thetas - fit.minimum


def predict(fit, inputs):
    return query(fit, dict(inputs)).prediction(fit.theta(fit.run.last))


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def always_falls(fit):
    return (np.diff(fit.run.excess) < 0).all()


def arrives(fit):
    return fit.run.status == "converged" and end(fit) == approx(fit.exact_in_data_units)


def tilt(fit):
    """Zero when the contours line up with the θ axes."""
    return cosine(*rows(fit)[0].T)


def errors_by_prediction(fit):
    return errors(fit)[np.argsort(errors(fit) + rows(fit)[1])]


def opens_finished(title):
    return SCENES[title].step >= max(fit.run.last for fit in runs(title))


# The hypothesis and the cost


@shows("A line is two numbers", guessing=True)
def _(fit):
    return start(fit)


@shows("Every point has an error", residuals="lines")
def _(fit):
    assert start(fit)[1] == 0
    assert errors(fit, 0).sum() == approx(0)
    assert fit.cost(0) > 3 * fit.exact.cost
    return [start(fit)[0], *errors(fit, 0)]


@shows("Square the errors", residuals="squares", guessing=True)
def _(fit):
    squares = errors(fit, 0) ** 2
    assert fit.exact.cost < 1.5 < fit.cost(0)
    return [*squares, squares.sum(), squares.sum() / fit.cost(0) / fit.design.m, fit.cost(0), 1.5]


@shows("The best line has the least cost", guessing=True)
def _(fit):
    assert start(fit)[1] == 0
    assert arrives(fit)
    return [*end(fit), fit.exact.cost]


# The slope and the step


@shows("One parameter, one parabola", cost="slice", guessing=True)
def _(fit):
    assert fit.symbols == ["θ₁"]
    assert fit.cost(0) > 3 * fit.exact.cost
    return []


@shows("A negative slope: step right", cost="slice", panel="step")
def _(fit):
    return [*fit.theta(0), *slope(fit, 0), fit.alpha, *moves(fit)[0]]


@shows("A positive slope: step left", cost="slice")
def _(fit):
    assert always_falls(fit)
    assert fit.alpha == runs("A negative slope: step right")[0].alpha
    return [*fit.theta(0), *slope(fit, 0), *-moves(fit)[0]]


@shows("The steps shrink by themselves", cost="slice")
def _(fit):
    assert (np.diff(moves(fit)[:, 0]) < 0).all()
    assert slope(fit, fit.run.last) == approx([0], abs=1e-6)
    assert SCENES["The steps shrink by themselves"].step == 3
    return [*moves(fit)[:3, 0], *end(fit)]


# The bowl


@shows("Two parameters make a bowl", cost="surface")
def _(fit):
    assert fit.exact.rank == fit.settings.parameters == 2
    assert always_falls(fit)
    assert arrives(fit)
    return []


@shows("The bowl from above", cost="contour")
def _(*fits):
    assert len(fits) == 3
    for a, b in combinations(fits, 2):
        assert a.shares_axes_with(b)
        assert a.cost(0) == approx(b.cost(0), rel=1e-4)
        assert abs(start(a)[1] - start(b)[1]) > 1
    return [fits[0].cost(0)]


@shows("Straight across the rings", cost="contour", gradient=True, equal_axes=True)
def _(fit):
    assert cosine(moves(fit)[0], -offsets(fit)[0]) < 0.8
    assert cosine(moves(fit)[0], moves(fit)[30]) < 0.3
    assert arrives(fit)
    return []


@shows("One bottom, from any start", cost="surface")
def _(*fits):
    assert len({tuple(start(fit)) for fit in fits}) == 4
    assert all(arrives(fit) and fit.shares_axes_with(fits[0]) for fit in fits)
    return []


# α too small, right and too large


def percent_covered(fit):
    shares = -100 * moves(fit)[:20, 0] / offsets(fit)[:20, 0]
    assert shares == approx(shares[0])
    return shares[0]


@shows("Too small: a crawl")
def _(fit):
    assert always_falls(fit)
    assert diagnose(fit).finding == "too small"
    assert end(fit) == approx(fit.exact_in_data_units / 3, rel=0.02)
    return [fit.alpha, percent_covered(fit), fit.run.last]


@shows("About right")
def _(fit):
    assert diagnose(fit).finding == "fine"
    assert fit.run.excess[10] < fit.run.excess[0] / 1000 < fit.run.excess[8]
    return [fit.alpha, percent_covered(fit)]


@shows("Large: overshooting", cost="slice")
def _(fit):
    (right,) = runs("About right")
    assert (offsets(fit)[1:] * offsets(fit)[:-1] < 0).all()
    assert always_falls(fit)
    assert arrives(fit)
    assert fit.cost(0) == right.cost(0)
    assert fit.run.last > right.run.last
    return [fit.alpha, right.alpha]


@shows("Too large: divergence", cost="slice")
def _(fit):
    assert fit.run.status == "diverged"
    assert (np.diff(fit.run.excess) > 0).all()
    assert always_falls(changed("Too large: divergence", alpha=0.19))
    return [fit.alpha, fit.spectrum.limit]


@shows("Try a ladder of values")
def _(best, *others):
    ladder = [*others, best]
    alphas = np.array([fit.alpha for fit in ladder])
    assert alphas[1:] / alphas[:-1] == approx(3, rel=0.12)
    assert (np.diff([fit.cost(10) for fit in ladder]) < 0).all()
    assert [final_cost(fit) < 1.1 * fit.exact.cost for fit in ladder] == [False, False, True, True]
    assert best.alpha > runs("About right")[0].spectrum.limit
    assert changed("Try a ladder of values", alpha=1.9).cost(10) > best.cost(10)
    return alphas


# Simultaneous update


@shows("Both slopes first, then both updates", cost="contour", gradient=True)
def _(fit):
    assert moves(fit)[0] == approx(-fit.alpha * slope(fit, 0))
    return []


@shows("The classic mistake", cost="contour")
def _(wrong, right):
    assert SCENES["The classic mistake"].step == 1
    assert wrong.settings == right.settings.but(update="sequential")
    assert wrong.theta(1)[0] == approx(right.theta(1)[0])
    return [wrong.theta(1)[1], right.theta(1)[1]]


@shows("Why the bug survives", cost="contour")
def _(wrong, right):
    assert wrong.settings == right.settings.but(update="sequential")
    assert np.linalg.norm(wrong.theta(2) - right.theta(2)) > 1
    assert always_falls(wrong)
    assert arrives(wrong)
    assert arrives(right)
    return []


@shows("Centring hides it completely")
def _(wrong, right):
    assert wrong.settings == right.settings.but(update="sequential") != right.settings
    assert rows(wrong)[0].mean(axis=0) == approx([1, 0])
    assert wrong.run.thetas == approx(right.run.thetas, abs=1e-12)
    return []


# Many features


@shows("One feature leaves a lot out")
def _(fit):
    assert fit.design.labels == ["length"]
    assert opens_finished("One feature leaves a lot out")
    return [final_cost(fit)]


@shows("Two features make a plane", fit="auto")
def _(fit):
    assert fit.design.labels == ["length", "width"]
    return [final_cost(fit)]


@shows("Three features: no room to draw")
def _(fit):
    assert fit.design.labels == ["length", "width", "size"]
    assert fit.r_squared(final_cost(fit)) > 0.95
    return [final_cost(fit)]


@shows("The same rule for every θ", panel="step")
def _(fit):
    assert np.count_nonzero(moves(fit)[0]) == 4
    assert moves(fit)[0] == approx(-fit.alpha * slope(fit, 0))
    return np.unique(rows(fit)[0][:, 0])


@shows("Predict a new house", panel="predict")
def _(fit):
    house, size = dict(SCENES["Predict a new house"].view.query), fit.design.inputs[2]
    price, more = predict(fit, house), house[size] + 500
    assert opens_finished("Predict a new house")
    assert predict(fit, house | {size: more}) - price == approx(500 * end(fit)[3])
    return [price, house[size], more, 500, 500 * end(fit)[3]]


# Scaling and mean normalisation


@shows("Raw sizes blow up", cost="contour", equal_axes=True)
def _(fit):
    assert fit.run.status == "diverged"
    assert fit.cost(3) > 1e30
    assert abs(fit.spectrum.directions[0, 1]) == approx(1)
    return [rows(fit)[0][0, 0], fit.alpha, fit.alpha / fit.spectrum.limit]


@shows("A safe α gets nowhere", cost="contour", equal_axes=None)
def _(fit):
    assert always_falls(fit)
    assert final_cost(fit) == approx(fit.cost(10), rel=0.01)
    assert 0 < end(fit)[0] < 1
    return [fit.run.last, 1, fit.exact_in_data_units[0]]


@shows("Divide by the largest value", cost="scalings", equal_axes=True)
def _(fit, raw):
    sizes = rows(fit)[0][:, 1]
    assert sizes.min() > 0
    assert fit.spectrum.condition < 30 < 1e6 < raw.spectrum.condition
    assert arrives(fit)
    assert np.linalg.norm(end(raw) - start(raw)) < np.linalg.norm(offsets(raw)[0]) / 100
    return [0, sizes.max()]


@shows("Subtract the mean as well", cost="scalings")
def _(fit, uncentred):
    assert fit.settings == uncentred.settings.but(scaling="range")
    assert tilt(fit) == approx(0)
    assert tilt(uncentred) > 0.5
    return [100 * (1 - fit.run.last / uncentred.run.last)]


@shows("Divide by σ for a round bowl", cost="scalings", equal_axes=True)
def _(fit, oval):
    assert fit.settings == oval.settings.but(scaling="std")
    assert fit.spectrum.condition == approx(1)
    assert cosine(moves(fit)[0], -offsets(fit)[0]) == approx(1)
    assert end(fit) == approx(end(oval))
    return [fit.run.last, oval.run.last]


# Length × width


@shows("Length and width, added", fit="auto")
def _(fit):
    X = rows(fit)[0]
    corners = [np.argmax(X @ (0, a, b)) for a in (-1, 1) for b in (-1, 1)]
    assert (np.abs(errors(fit)[corners]) > 50).all()
    return [final_cost(fit)]


@shows("The errors have a pattern", fit="residuals")
def _(fit):
    ordered = errors_by_prediction(fit)
    assert opens_finished("The errors have a pattern")
    assert ordered[:2].max() < 0 < ordered[5:-5].mean()
    assert ordered[-4:].max() < 0
    return []


@shows("Multiply them instead", fit="auto")
def _(fit, plane):
    assert fit.design.labels == ["length×width"]
    assert fit.settings.parameters == plane.settings.parameters - 1
    return [final_cost(fit)]


@shows("Only noise is left", fit="residuals")
def _(fit, plane):
    assert opens_finished("Only noise is left")
    assert all(abs(part.mean()) < 5 for part in np.array_split(errors_by_prediction(fit), 3))
    return [np.abs(errors(fit)).max(), np.abs(errors(plane)).max()]


# Size² against √size


@shows("A line cannot bend")
def _(fit):
    ordered = errors_by_prediction(fit)
    assert opens_finished("A line cannot bend")
    assert ordered[:8].mean() > 10 < ordered[-8:].mean()
    assert ordered[20:-20].mean() < -10
    return [final_cost(fit)]


@shows("Add size²")
def _(fit, line):
    assert fit.design.labels == ["size", "size²"]
    assert fit.run.last > 10 * line.run.last
    return [final_cost(line), final_cost(fit)]


@shows("The parabola turns down", panel="predict")
def _(fit):
    view = SCENES["The parabola turns down"].view
    ((column, size),) = view.query
    _, linear, square = end(fit)
    peak = -linear / (2 * square)
    assert opens_finished("The parabola turns down")
    assert fit.reduction.high[0] < peak < size < view.fit_region.right
    assert predict(fit, view.query) < predict(fit, {column: 2000})
    return [peak, size, 2000]


@shows("√size keeps rising")
def _(root, parabola):
    far = {0: SCENES["√size keeps rising"].view.fit_region.right}
    assert opens_finished("√size keeps rising")
    assert root.design.labels == ["√size"]
    assert predict(parabola, far) < rows(root)[1].mean() < rows(root)[1].max() < predict(root, far)
    return [final_cost(root), final_cost(parabola)]


def study(title):
    return frame_of(SCENES[title]).studied().study


@shows("Ask rows that it has not seen", panel="models")
def _(root, parabola):
    found = study("Ask rows that it has not seen")
    worse = [entry.name for entry in found.ranking if entry.really_worse]
    assert (worse, len(found.ranking)) == (["size, size²", "√size", "size"], 3 + 3)
    assert found.verdict.endswith("The simplest is log(size).")
    return []


# The normal equation against descent


@shows("Solve for the bottom", panel="equation", compare=True)
def _(fit):
    X, y = rows(fit)
    assert len(y) == 5
    assert fit.exact_in_data_units == approx(np.linalg.inv(X.T @ X) @ X.T @ y)
    return fit.exact_in_data_units


@shows("Two routes to one answer", panel="compare", compare=True)
def _(fit):
    assert (np.diff(np.abs(fit.in_data_units(offsets(fit))), axis=0) < 0).all()
    assert arrives(fit)
    return []


@shows("No α, and no scaling", panel="compare")
def _(fit):
    assert opens_finished("No α, and no scaling")
    assert final_cost(fit) > 2 * fit.exact.cost
    assert fit.exact_in_data_units == approx(end(*runs("Two routes to one answer")))
    return [fit.run.last]


@shows("So why use descent?", hidden=("plots",))
def _(fit):
    """It is words alone."""
    return []


# When XᵀX has no inverse


@shows("One fact, given twice", panel="equation")
def _(fit):
    features, _ = fit.design.examples(np.arange(fit.design.m))
    assert features[:, 1] == approx(3 * features[:, 0])
    assert fit.settings.parameters == 3
    return [fit.exact.rank]


@shows("A trough, not a bowl", cost="surface", axes=(1, 2))
def _(*fits):
    assert len(fits) == 3
    for a, b in combinations(fits, 2):
        assert np.linalg.norm(end(a) - end(b)) > 10
        assert errors(a) == approx(errors(b), abs=1e-6)
    _, a_yard, a_foot = end(fits[0])
    return [a_yard + 3 * a_foot, a_yard / 3 + a_foot]


@shows("Remove the copy", cost="surface")
def _(fit):
    assert fit.design.labels == ["yards"]
    assert not fit.exact.singular
    assert final_cost(fit) == approx(final_cost(runs("A trough, not a bowl")[0]))
    return [final_cost(fit)]


@shows("More θ than rows", fit="auto")
def _(fit, other):
    newcomer = {0: 4, 1: 6}
    assert (fit.design.m, fit.settings.parameters) == (2, 3)
    assert abs(predict(fit, newcomer) - predict(other, newcomer)) > 3
    return [max(final_cost(fit), final_cost(other))]


# Over-fitting, ridge and outliers


def own_error(fit):
    return fit.rmse(fit.misfit(None))


def held_error(fit):
    return fit.rmse(fit.held_cost(None))


@shows("Keep some rows back", descent=False)
def _(fit):
    assert fit.design.labels == ["rain", "rain²"]
    return [fit.design.m, fit.design.m_held, held_error(fit), own_error(fit)]


@shows("A curve through every point", descent=False)
def _(fit):
    return [len(fit.design.labels), own_error(fit), held_error(fit)]


@shows("Watch it go wrong", plots=("fit", "history"))
def _(fit):
    first, middle, last = (fit.held_cost(step) for step in (0, 1000, fit.run.last))
    assert first > last > 1.5 * middle
    assert final_cost(fit) < fit.cost(1000)
    return []


@shows("Let unseen rows choose", panel="models", sweep="degree")
def _(fit):
    curve = study("Let unseen rows choose").curves["degree"]
    assert (np.diff([training for _, training, _ in curve.points]) <= 1e-9).all()
    return [curve.best]


@shows("Wild curves need large θ", descent=False)
def _(fit):
    return [np.abs(fit.minimum).max()]


@shows("Charge for them", descent=False)
def _(fit):
    return [fit.settings.ridge, held_error(fit), held_error(*runs("Wild curves need large θ"))]


@shows("Too much of a cure", descent=False)
def _(fit):
    assert held_error(fit) > held_error(*runs("Charge for them"))
    return [fit.settings.ridge, held_error(fit)]


@shows("Let unseen rows choose λ", panel="models", sweep="ridge")
def _(fit):
    return [study("Let unseen rows choose λ").curves["ridge"].best]


def mistyped(fit):
    clean, scores = rows(*runs("A clean fit"))[1], rows(fit)[1]
    return [*clean[clean != scores], *scores[clean != scores]]


@shows("A clean fit", descent=False)
def _(fit):
    assert fit.design.m == 11
    return fit.exact_in_data_units[1:]


@shows("One slip of the finger", descent=False)
def _(fit):
    assert end(fit)[1] == approx(end(*runs("A clean fit"))[1] / 2, rel=0.02)
    return [*mistyped(fit), end(fit)[1]]


@shows("Why one point wins", residuals="squares")
def _(fit):
    return [100 * errors(fit)[-1] ** 2 / (errors(fit) ** 2).sum()]


@shows("The same slip, in the middle", descent=False)
def _(fit):
    assert end(fit)[0] < end(*runs("A clean fit"))[0]
    return [*mistyped(fit), end(fit)[1]]


@pytest.mark.parametrize("title", CHECKS)
def test_a_scene_shows_what_its_words_claim(title):
    scene, (check, view) = SCENES[title], CHECKS[title]
    words = re.sub(r"\$\$.*?\$\$|[_^]\d", "", f"{scene.caption} {scene.answer}")
    stated = [
        approx(float(text.replace(",", "").replace("−", "-")), 0.05 if rough else 0.005, 1e-9)
        for rough, text in NUMERAL.findall(words)
    ]
    assert {name: getattr(scene.view, name) for name in view} == view
    assert list(check(*runs(title))) == stated


def test_every_scene_has_its_own_check():
    assert [scene.title for lesson in lessons() for scene in lesson.scenes] == list(CHECKS)


@pytest.mark.parametrize("title", SCENES)
def test_a_short_question_comes_before_a_short_answer(qapp, title):
    scene = SCENES[title]
    assert len(title) <= 40 and "?" in scene.caption
    assert len(plain_text(scene.caption)) <= 135 and 0 < len(plain_text(scene.answer)) <= 115
    assert all(formula(span.text) for text in scene.script for span in formulas_in(text))


@pytest.mark.parametrize("title", [title for title in SCENES if SCENES[title].marks])
def test_every_mark_is_in_sight(qapp, title):
    frame = finished_frame(SCENES[title], [], ignore_progress)
    figure = Figure(frame.with_view(frame.view.but(revealed=True)), FigureSpec("scene"))
    list(figure.show(figure.frame))
    inks = [ink for plot, _ in figure.parts for ink in getattr(plot, "inks", ())]
    assert len(inks) == len(frame.marks)
    assert all(len(ink.seen) >= 2 for ink in inks)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.title)
def test_a_lesson_is_short_and_keeps_one_pace(lesson):
    paces = {(scene.view.pace_steps, scene.view.steps_per_second) for scene in lesson.scenes}
    assert 3 <= len(lesson.scenes) <= 5
    assert len(paces) == 1
    assert paces != {(None, None)}

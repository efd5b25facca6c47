import pytest

from linreg_gui.core.data.generator import generate
from linreg_gui.core.explain.view import Region


@pytest.fixture
def large(launch):
    """Its analysis takes long enough to be given to a worker."""
    user = launch()
    user.app.documents.start_with(lambda: generate("line", 300_000, 1, 0, seed=0))
    user.wait()
    return user


def test_the_workspace_holds_the_step_and_the_view_that_the_frame_shows(launch):
    user = launch()
    user.run("forward", "forward", "log_cost")
    assert (user.workspace.scene.step, user.app.session.frame.step) == (2, 2)
    assert user.workspace.scene.view is user.app.session.frame.view
    user.run("last", "lower alpha")
    assert user.workspace.scene.step == user.app.session.frame.step == user.app.session.frame.length


def test_undo_leaves_the_view_but_for_choices_whose_axes_are_gone(launch):
    user = launch()
    user.app.editor.toggle_feature("size^2")
    user.app.session.set_view(axes=(2, 1), log_cost=True, fit_region=Region(0, 1, 0, 1))
    user.run("undo")
    view = user.app.session.frame.view
    assert (view.axes, view.log_cost, view.fit_region) == (None, True, Region(0, 1, 0, 1))


def test_a_change_of_view_during_an_analysis_is_kept(large):
    session = large.app.session
    large.app.editor.set_degree(0, 6)
    assert session.lagging
    session.set_view(compare=True)
    large.wait()
    assert (session.frame.view.compare, len(session.frame.fit.settings.features)) == (True, 6)


@pytest.mark.parametrize("ending", ["refused", "cancelled"])
def test_a_change_that_is_not_analysed_leaves_no_trace(large, ending):
    session, before = large.app.session, large.workspace.experiment
    large.app.editor.set(features=("x", "x^2", "x^3", "x^150" if ending == "refused" else "x^4"))
    session.set_view(compare=True)
    if ending == "cancelled":
        large.app.jobs.running[-1].cancel()
    large.wait()
    assert (large.workspace.experiment, session.view.compare) == (before, True)


def test_a_refused_change_does_not_become_a_draft(large):
    large.run("add scene", "add scene")
    large.app.editor.set(features=("x", "x^2", "x^3", "x^150"))
    large.run("previous scene")
    assert (large.workspace.document.page, large.workspace.document.drafts) == (0, {})


def test_the_keys_for_alpha_never_move_it_the_wrong_way(launch):
    user = launch()
    user.run("raise alpha")
    assert user.app.session.frame.fit.alpha > 0.1
    user.app.editor.set(alpha=1000.0)
    user.run("raise alpha")
    assert user.app.session.frame.fit.alpha == 1000


def test_numbers_are_exported_whole_while_the_run_is_still_being_taken(launch, tmp_path):
    user = launch()
    user.app.editor.set(alpha=1e-6, iterations=30_000)
    assert user.app.session.frame.fit.run.status is None
    user.answer = tmp_path / "steps.csv"
    user.run("export steps")
    assert len(user.answer.read_text().splitlines()) == 1 + 30_001

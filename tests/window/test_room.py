"""The plots get the window, and nothing covers them or is cut off."""

import pytest
from PySide6.QtCore import QPoint, QRect

from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.window.plot_area.plot_area import FIT
from tests.plots.sight import look


def share_of_plots(user):
    views = [pane.view for pane in user.window.plot_area.panes if pane.isVisible()]
    return sum(view.width() * view.height() for view in views) / (1280 * 720)


def in_window(user, widget):
    return QRect(widget.mapTo(user.window, QPoint()), widget.size())


@pytest.mark.parametrize("degree", [1, 10])
def test_the_plots_share_of_a_small_window(user, degree):
    user.type(user.window.sidebar.features.degree.lineEdit(), str(degree))
    user.press("S")
    assert share_of_plots(user) >= 0.56
    user.press("N")
    assert share_of_plots(user) >= 0.42
    user.press("Ctrl+B")
    assert share_of_plots(user) >= 0.52 and not user.window.sidebar.isVisible()


@pytest.mark.parametrize(("width", "degree"), [(1024, 1), (1024, 4), (1280, 1), (1280, 6)])
def test_compare_shows_every_theta_and_cuts_no_heading(user, width, degree):
    user.window.resize(width, 720)
    user.type(user.window.sidebar.features.degree.lineEdit(), str(degree))
    table = user.panel("compare").table
    user.press("End")
    names = table.cells.header
    assert [name[:1] for name in names].count("θ") == degree + 1
    assert sum(map(table.columnWidth, range(degree + 2))) <= table.viewport().width()
    assert table.rowViewportPosition(2) + table.rowHeight(2) <= table.viewport().height()
    for place, cells in enumerate(zip(names, *table.cells.rows, strict=True)):
        assert max(map(table.fontMetrics().horizontalAdvance, cells)) + 6 <= table.columnWidth(
            place
        )


def test_a_message_covers_no_plot_and_no_tab(user):
    user.type(user.window.sidebar.descent.alpha, "fast")
    toast = in_window(user, user.window.toast)
    assert user.message and user.window.rect().contains(toast)
    for part in (user.window.plot_area, user.window.transport, user.window.drawer.strip):
        assert not toast.intersects(in_window(user, part))


def test_an_offer_at_the_start_covers_no_tab(user):
    user.press("P")
    user.quit()
    user.launch()
    assert "not saved" in user.message
    assert not in_window(user, user.window.toast).intersects(
        in_window(user, user.window.drawer.strip)
    )


def test_a_long_forecast_leaves_the_sidebars_controls_in_place(user):
    sidebar = user.window.sidebar
    user.type(sidebar.descent.alpha, "0.000013")
    assert "1,800,000" in sidebar.descent.forecast.text()
    for control in (sidebar.descent.automatic, sidebar.descent.scaling, sidebar.descent.fastest):
        assert in_window(user, sidebar).contains(in_window(user, control))


def test_a_restored_window_fits_the_screen(user):
    room = user.window.screen().availableSize()
    user.window.resize(room.width() - 50, room.height() + 300)
    user.quit()
    window = user.new_window()
    assert window.height() < room.height()


def test_the_first_screen_invites_a_click_and_has_no_negative_r_squared(user):
    readout = user.window.plot_area.readout.plot
    assert "Click to add a point, or drag one." in look(user.plot(FIT)).words
    assert readout.measures()[2] == "—"
    user.click(user.canvas(), user.at(3000, 200))
    user.press("End")
    assert "Click to add a point, or drag one." not in look(user.plot(FIT)).words
    assert 0.7 < float(readout.measures()[2]) < 1
    assert user.window.sidebar.descent.limit.isVisible()
    assert look(user.plot(FIT)).one("text", LIGHT.current).text == "gradient descent"


def test_the_menus_tick_only_what_is_on_show(user):
    def ticked():
        names = [f"fit {n}" for n in ("auto", "predicted", "residuals")]
        names += [f"cost {n}" for n in ("surface", "contour", "slice")]
        return [name for name in names if user.window.commands[name].isChecked()]

    for column in ("length", "width"):
        user.toggle_feature(column, "x")
    assert ticked() == ["fit predicted", "cost surface"]
    user.press("1")
    assert ticked() == ["fit predicted"]
    user.press("C")
    assert ticked() == ["fit predicted", "cost contour"]
    user.app.editor.set(features=("size",), intercept=False)
    assert ticked() == ["fit auto", "cost slice"]


def test_matrices_and_timing_are_pages_of_compare(user):
    drawer = user.window.drawer
    shown = [tab.text() for tab in drawer.tabs.values() if tab.isVisible()]
    assert shown == ["Compare", "Models", "This step", "Predict", "Data"]
    user.click_button("Compare")
    user.click_button("Matrices")
    assert user.session.view.panel == "equation" and drawer.tabs["compare"].isChecked()
    user.click_button("Compare")
    assert not drawer.isVisible()

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QScrollBar,
    QToolButton,
    QWidget,
)

from linreg_gui.app.commands import COMMANDS
from linreg_gui.window.plot_area.plot_area import COST


def test_a_text_field_keeps_its_keys_until_escape(user):
    field = user.window.sidebar.features.formula
    user.type(field, "n p", enter=False)
    user.press("Left", "Home")
    assert (field.text(), field.cursorPosition()) == ("n p", 0)
    assert not user.session.view.compare
    user.press("Esc", "N")
    assert user.session.view.compare


def test_enter_or_a_click_elsewhere_gives_the_keys_back(user):
    field = user.window.sidebar.descent.alpha
    user.type(field, "0.5")
    user.press("Right")
    assert user.frame.step == 1
    user.type(field, "5", enter=False)
    user.click(user.window.transport.buttons["forward"])
    assert user.settings.alpha == 5
    user.undo()
    assert (user.settings.alpha, field.text()) == (0.5, "0.5")


def test_a_slider_reached_by_tab_keeps_its_arrows_and_a_clicked_one_does_not(user):
    slider = user.window.sidebar.descent.slider
    user.click(slider)
    alpha = user.settings.alpha
    user.press("Right")
    assert (user.frame.step, user.settings.alpha) == (1, alpha)
    for _ in range(60):
        if not slider.hasFocus():
            user.press("Tab")
    user.press("Left")
    assert user.frame.step == 1
    assert user.settings.alpha < alpha


def test_a_button_reached_by_tab_keeps_space(user):
    user.window.sidebar.descent.automatic.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Space")
    assert user.settings.alpha == 0.1
    assert not user.app.playback.playing


def reached_by_arrows(user):
    """The focus ends where it began."""
    reached = set()
    while user.window.focusWidget() not in reached:
        reached.add(user.window.focusWidget())
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Right)
    return reached


def test_the_degree_is_a_few_tabs_away_and_a_row_of_buttons_is_one_stop(user):
    stops = []
    while user.window.focusWidget() is not user.window.sidebar.features.degree:
        user.press("Tab")
        stops.append(user.window.focusWidget())
    assert len(stops) <= 4
    play = user.window.transport.play
    play.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Right")
    assert (user.window.focusWidget(), user.frame.step) == (
        user.window.transport.buttons["forward"],
        0,
    )
    user.press("Tab")
    assert user.window.focusWidget() is user.window.transport.timeline


def test_a_table_keeps_a_key_that_comes_without_its_text_as_on_macos(user):
    table = user.panel("data").table
    table.setFocus()
    for key, kept in ((Qt.Key.Key_1, True), (Qt.Key.Key_Minus, True), (Qt.Key.Key_F5, False)):
        event = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.NoModifier)
        event.ignore()
        QApplication.sendEvent(table, event)
        assert event.isAccepted() == kept


def test_no_command_needs_a_key_that_a_laptop_lacks():
    lacking = re.compile(r"F\d|Home|End|Pg|Del")
    awkward = [c.name for c in COMMANDS.values() if c.keys and all(map(lacking.search, c.keys))]
    assert awkward == ["next scene"], "for which ↓ goes on"


def test_every_control_has_a_name_a_tooltip_and_a_place_in_the_tab_order(user):
    user.click(user.window.sidebar.descent.more)
    kinds = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
    for name in ("compare", "step", "predict", "data", "equation", "timing", "scenes"):
        user.panel(name)
        controls = [
            widget
            for widget in user.window.findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and widget.isEnabled()
            and not isinstance(widget, QScrollBar) and not isinstance(widget.parent(), kinds)
            and widget.metaObject().className() != "QTableCornerButton"
        ]  # fmt: skip
        visited = set()
        for _ in range(2 * len(controls)):
            QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
            stop = user.window.focusWidget()
            if stop not in visited and isinstance(stop, QToolButton):
                visited |= reached_by_arrows(user)
            visited.add(stop)
        assert [c for c in controls if not (c.accessibleName() and c.toolTip())] == []
        assert [c.accessibleName() for c in controls if c not in visited] == []


def test_every_command_is_in_a_menu_and_no_key_is_used_twice(user):
    commands = user.window.commands
    listed = {a.objectName() for menu in user.window.findChildren(QMenu) for a in menu.actions()}
    assert set(COMMANDS) - listed == {"escape"}
    keys = [key.toString() for name in COMMANDS for key in commands[name].shortcuts()]
    assert len(keys) == len(set(keys))
    for menu in user.window.findChildren(QMenu):
        letters = re.findall(r"&(\w)", " ".join(a.text() for a in menu.actions()).lower())
        assert sorted(letters) == sorted(set(letters)), menu.title()


def test_presenting_does_not_round_alpha_up_to_its_limit(user):
    user.type(user.window.sidebar.descent.alpha, "1.998")
    user.press("F5")
    assert user.window.plot_area.readout.plot.measures()[0] == "1.998"


def test_presenting_hides_the_controls_locks_the_points_and_maximises_a_view(user):
    window = user.window
    user.press("F5")
    assert window.isFullScreen()
    assert not window.sidebar.isVisible()
    assert window.transport.alpha.isVisible()
    user.click(user.canvas(), user.at(3000, 100))
    assert not user.data.is_edited

    centre = window.mapFromGlobal(user.canvas(COST).mapToGlobal(user.canvas(COST).rect().center()))
    QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=centre)
    user.wait()
    assert [pane.isVisible() for pane in window.plot_area.panes] == [False, True, False, False]
    assert user.settings.start is None
    user.press("Esc", "L")
    user.click(user.canvas(), user.at(3000, 100))
    assert user.data.row_count == 61
    user.press("Esc")
    assert not window.isFullScreen()
    assert window.sidebar.isVisible()


def test_enter_in_a_field_is_not_taken_by_the_list_of_formulas(user):
    features = user.window.sidebar.features
    user.type(features.formula, "length*width")
    user.type(features.formula, "1/size")
    user.type(user.window.sidebar.descent.alpha, "0.2")
    assert (user.settings.features, user.settings.alpha) == (
        ("size", "length*width", "1/size"),
        0.2,
    )

"""With a catalogue that hides every word, no English is left on screen but the user's own."""

import gettext
import re

import pytest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QDialog, QMenu, QTableView, QWidget

from linreg_gui.core import messages
from linreg_gui.core.descent.rules import RULES
from linreg_gui.window.widgets.plot_view import PlotView
from tests.plots.sight import look

TABLE = "标题\n甲;乙;丙\n1,5;-2;3\n2,5;4;7\n4;9;8\n6;;9\n7;16;15\n9;30;17\n"
PROPERTIES = ("text", "title", "toolTip", "accessibleName", "placeholderText", "windowTitle")
# Mathematics, keys, formats, and what Qt translates itself.
NOT_OURS = re.compile(
    r"</?qt>|\b(sqrt|log|max|min|kmn|PNG|SVG|PDF|GIF|utf|linreg|gui|Ctrl|Shift|Space|Left|Right"
    r"|Up|Alt|Return|Backspace|English|TeX"
    r"|Down|Home|End|Del|Esc|PgUp|PgDown|Cancel|Close|Scroll Left|Scroll Right)\b"
)


class Hiding(gettext.NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "·", message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, several, count):
        return self.gettext(several)


@pytest.fixture
def hidden(monkeypatch):
    monkeypatch.setattr(messages, "_catalogue", Hiding())


def texts_in(window):
    for widget in (window, *window.findChildren(QWidget)):
        yield from (widget.property(name) for name in PROPERTIES)
        yield from (text for a in widget.actions() for text in (a.text(), a.toolTip()))
        if isinstance(widget, QAbstractItemView | QComboBox):
            model, columns = widget.model(), 1
            if isinstance(widget, QTableView):
                columns, across = model.columnCount(), widget.horizontalHeader().orientation()
                yield from (model.headerData(column, across) for column in range(columns))
            yield from (
                model.index(r, c).data() for r in range(model.rowCount()) for c in range(columns)
            )
        if isinstance(widget, PlotView) and widget.isVisible():
            yield from look(widget.plot).words


def test_every_word_on_screen_is_translated(hidden, user, table):
    seen = set()

    def read():
        user.wait()
        seen.update(text for text in texts_in(user.window) if isinstance(text, str))

    user.open(table(TABLE, "表"))
    commands = ("pin", "sweep", "compare", "cost contour", "gradient", "residuals lines", "guess")
    for name in (*commands, "cost slice", "fit residuals", "race scalings", "add scene", "present"):
        user.run(name)
        read()
    user.run("present")
    user.app.editor.toggle_feature("sqrt(乙)")
    for name in user.window.drawer.tabs:
        user.panel(name)
        read()
    for update in RULES:
        user.app.editor.set(update=update, scaling="none", alpha=0.5)
        user.panel("step")
        read()
    for name in ("canvas", "generate", "rename", "figure", "animation", "shortcuts", "about"):
        user.run(name)
    for menu in user.window.findChildren(QMenu):
        if hasattr(menu, "fill") and menu is not user.window.menus.lessons:
            menu.fill()
    read()
    for dialog in user.window.findChildren(QDialog):
        dialog.close()
    assert len(seen) > 500
    assert sorted(text for text in seen if re.search("[A-Za-z]{3}", NOT_OURS.sub("", text))) == []

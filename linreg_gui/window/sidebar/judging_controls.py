"""The rows to hold out, and ridge's λ. They appear once the model is being judged."""

import math

from PySide6.QtWidgets import QFormLayout, QMenu, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.data.entry import editable, typed_number
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.ridge import RidgePath
from linreg_gui.window.sidebar.setting_field import SettingField
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import Field, column, label, menu_button, named, row
from linreg_gui.window.widgets.jump_slider import RESOLUTION, JumpSlider

_ZERO = 0.04
"""The share of the slider, at its left, that is λ = 0."""


class RidgeSlider(JumpSlider):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__()
        named(self, _("Ridge slider"), _("λ, from 0 to where the fit is nearly flat"))
        self.setSingleStep(RESOLUTION // 25)
        self.setPageStep(RESOLUTION // 5)
        self._session, self._editor = session, editor
        self._low, self._high = 0.0, 1.0
        self.valueChanged.connect(self._choose)
        self.sliderPressed.connect(self._note_drag)
        self.sliderReleased.connect(self._note_drag)

    def refresh(self) -> None:
        fit = self._session.frame.fit
        self.setEnabled(fit is not None)
        if fit and not self.isSliderDown():
            self._low, self._high = map(math.log10, RidgePath(fit).span)
            share = (math.log10(fit.settings.ridge or 1) - self._low) / (self._high - self._low)
            self.place(_ZERO + (1 - _ZERO) * max(share, 0) if fit.settings.ridge else 0)

    def _choose(self, value: int) -> None:
        share = (value / RESOLUTION - _ZERO) / (1 - _ZERO)
        ridge = 10 ** (self._low + share * (self._high - self._low))
        self._editor.set(ridge=float(f"{ridge:.2g}") if share > -1e-3 else 0.0)

    def _note_drag(self) -> None:
        self._session.set_dragging(self.isSliderDown())


class JudgingControls(QWidget):
    def __init__(self, parent: QWidget, session: Session, editor: Editor, actions: Actions) -> None:
        super().__init__(parent)
        self._session, self._editor = session, editor
        self._asked_for = False
        tip = _("Rows that the fit may not see: a share such as 30%, or a condition")
        self.holdout = Field(_("Hold out"), tip, self._hold_out)
        menu = QMenu(self)
        menu.addActions([actions[name] for name in ("hold share", "hold selected", "hold none")])
        self.choices = menu_button("", _("Choose the rows to hold out"), menu)
        self.choices.setAccessibleName(_("Rows to hold out"))
        self.ridge = SettingField(
            session,
            editor,
            _("Ridge λ"),
            _("The penalty on large θ. 0 is none"),
            lambda text: {"ridge": typed_number(text) if text else 0.0},
        )
        self.slider = RidgeSlider(session, editor)
        form = QFormLayout(verticalSpacing=5)
        form.addRow(_("Hold out"), row(self.holdout, self.choices, gap=2))
        self.ridge.setFixedWidth(66)
        form.addRow(_("Ridge λ"), row(self.ridge, self.slider))
        self.setLayout(column(label(_("OVER-FITTING"), "section"), form, gap=4))
        self.hide()
        session.workChanged.connect(self.refresh)
        session.viewChanged.connect(self._appear)
        self._appear()

    def ask_for(self, wanted: bool) -> None:
        self._asked_for = wanted
        self._appear()

    def _appear(self) -> None:
        frame = self._session.frame
        experiment = frame.analysis.experiment
        in_use = experiment.settings.ridge or experiment.held is not None
        wanted = bool(self._asked_for or frame.judges or in_use)
        if wanted == self.isHidden() and not frame.editing:
            self.setVisible(wanted)
            self.refresh()

    def refresh(self) -> None:
        if self.isHidden():
            return
        experiment = self._session.frame.analysis.experiment
        holdout, picked = experiment.split.holdout, len(experiment.data.held)
        self.holdout.display(
            f"{number(100 * holdout, 6)}%" if isinstance(holdout, float) else holdout or ""
        )
        none = (
            ngettext("{count} picked row", "{count} picked rows", picked) if picked else _("none")
        )
        self.holdout.setPlaceholderText(none)
        self.ridge.display(editable(experiment.settings.ridge))
        self.slider.refresh()

    def _hold_out(self) -> None:
        self._editor.hold_out(self.holdout.text())
        self.holdout.setText(self.holdout.shown)

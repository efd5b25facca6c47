"""The settings of descent. The less common ones are folded away."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.data.entry import editable, typed_number, typed_numbers
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.alpha_scale import forecast
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.scaling import FORMULAS
from linreg_gui.window.sidebar.setting_field import SettingField
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.alpha_slider import AlphaSlider
from linreg_gui.window.widgets.controls import (
    Choice,
    action_button,
    button,
    column,
    label,
    named,
    row,
)

_SCALINGS = {
    "none": N_("none"),
    "max": N_("max: {formula}"),
    "range": N_("range: {formula}"),
    "std": N_("std: {formula}"),
}
_DEFAULT = Settings()


def _whole(text: str) -> int:
    value = typed_number(text)
    if not value.is_integer():
        raise InputError(_("“{text}” is not a whole number.", text=text))
    return int(value)


class DescentControls(QWidget):
    unfolded = Signal(bool)

    def __init__(self, session: Session, editor: Editor, actions: Actions) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self.go_on = action_button(actions["continue"], "link")
        field = partial(SettingField, session, editor)
        self.scaling = Choice(
            _("Scaling"), _("How features are scaled before descent"), self._set_scaling
        )
        self.alpha = field(
            _("Learning rate"),
            _("The learning rate α"),
            lambda text: {"alpha": typed_number(text) if text else None},
        )
        self.automatic = button(
            _("Auto"), _("Let the data choose an α worth watching"), self._toggle_auto
        )
        self.automatic.setCheckable(True)
        self.slider = AlphaSlider(session, editor)
        self.forecast = label(role="muted", wrap=True)
        self.fastest = label(_("(▲ is fastest)"), "muted")
        self.rule = Choice(_("Update rule"), _("How each step changes θ"), self._set_rule)
        self.more = button(
            _("More settings ▸"),
            _("Hold-out, ridge, intercept, start, tolerance, seed"),
            self._unfold,
            "link",
        )

        self.intercept = named(
            QCheckBox(_("Intercept θ₀")), _("Intercept"), _("Include θ₀, with x₀ = 1")
        )
        self.intercept.clicked.connect(self._set_intercept)
        self.start = field(
            _("Start"),
            _("The first θ, in the data’s units, intercept first, with semicolons between"),
            lambda text: {"start": self._typed_start(text) if text else None},
        )
        self.start.setPlaceholderText(_("all zero"))
        self.limit = field(
            _("Step limit"),
            _("The most steps to take"),
            lambda text: {"iterations": _whole(text) if text else None},
        )
        self.tolerance = field(
            _("Tolerance"),
            _("Converged means J − J min has shrunk by this factor; 0 never stops early"),
            lambda text: {"tolerance": typed_number(text) if text else _DEFAULT.tolerance},
        )
        self.batch_size = field(
            _("Batch size"),
            _("The rows in each step of the minibatch rule"),
            lambda text: {"batch_size": _whole(text) if text else _DEFAULT.batch_size},
        )
        self.seed = field(
            _("Seed"),
            _("Fixes the shuffle of the rows, those that are held out, and the folds"),
            lambda text: {"seed": _whole(text) if text else _DEFAULT.seed},
        )

        common = QFormLayout(verticalSpacing=5)
        common.addRow(_("Scaling"), self.scaling)
        common.addRow(_("Update"), self.rule)
        common.addRow(_("Step limit"), self.limit)
        common.addRow(_("Rate α"), row(self.alpha, self.automatic))
        self._folded = QWidget(visible=False)
        folded = QFormLayout(self._folded, verticalSpacing=5)
        folded.setContentsMargins(0, 0, 0, 0)
        folded.addRow(self.intercept)
        for entry in (self.start, self.tolerance, self.batch_size, self.seed):
            folded.addRow(entry.accessibleName(), entry)
        outlook = row(self.forecast, self.fastest)
        outlook.setStretch(0, 1)
        parts = (
            common,
            self.slider,
            outlook,
            row(self.more, None),
            self._folded,
            row(self.go_on, None),
        )
        self.setLayout(column(*parts, gap=5))
        session.workChanged.connect(self._show_rate)
        session.workSettled.connect(self.refresh)
        session.frameChanged.connect(self._offer_to_go_on)
        self._show_rate()
        self.refresh()
        self._offer_to_go_on()

    def _offer_to_go_on(self) -> None:
        self.go_on.setVisible(self._session.frame.step > 0)

    def _show_rate(self) -> None:
        frame = self._session.frame
        settings, fit = frame.analysis.experiment.settings, frame.fit
        alpha = fit.alpha if fit else settings.alpha
        self.alpha.display(editable(alpha) if alpha else "")
        self.automatic.setChecked(settings.alpha is None)
        self.forecast.setText(forecast(fit) if fit else " ")
        self.fastest.setVisible(
            settings.rule.follows_spectrum and fit is not None and not fit.unstable
        )
        self.start.display("; ".join(map(editable, settings.start or ())))

    def refresh(self) -> None:
        settings = self._session.frame.analysis.experiment.settings
        self.scaling.offer(
            {name: _(_SCALINGS[name], formula=text) for name, text in FORMULAS.items()},
            settings.scaling,
        )
        self.rule.offer({name: _(rule.title) for name, rule in RULES.items()}, settings.update)
        self.intercept.setChecked(settings.intercept)
        self.limit.display("" if settings.iterations is None else str(settings.iterations))
        self.limit.setPlaceholderText(f"{settings.rule.step_limit:,}")
        self.tolerance.display(editable(settings.tolerance))
        self.batch_size.display(str(settings.batch_size))
        self.batch_size.setEnabled(settings.rule.rows == "some")
        self.seed.display(str(settings.seed))

    def _typed_start(self, text: str) -> tuple[float, ...]:
        return typed_numbers(text, self._session.workspace.experiment.settings.parameters)

    def _set_scaling(self) -> None:
        self._editor.set(scaling=self.scaling.value)

    def _set_rule(self) -> None:
        self._editor.set(update=self.rule.value)

    def _set_intercept(self) -> None:
        self._editor.set(intercept=self.intercept.isChecked())

    def _toggle_auto(self) -> None:
        fit = self._session.frame.fit
        self._editor.set(alpha=fit.alpha if fit and not self.automatic.isChecked() else None)
        self.refresh()

    def _unfold(self) -> None:
        unfolding = self._folded.isHidden()
        self._folded.setVisible(unfolding)
        self.unfolded.emit(unfolding)
        self.more.setText(_("Fewer settings ▾") if unfolding else _("More settings ▸"))

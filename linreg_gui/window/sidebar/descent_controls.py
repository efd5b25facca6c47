"""The settings of descent. The less common ones are folded away."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.core.data.entry import editable, typed_number
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import InputError
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.scaling import FORMULAS
from linreg_gui.window.widgets.alpha_slider import AlphaSlider, forecast
from linreg_gui.window.widgets.controls import Choice, Field, button, column, label, named, row

_SCALINGS = {name: name if name == "none" else f"{name}: {f}" for name, f in FORMULAS.items()}


def _whole(text: str) -> int:
    value = typed_number(text)
    if not value.is_integer():
        raise InputError(f"“{text}” is not a whole number.")
    return int(value)


def _start(text: str) -> tuple[float, ...]:
    return tuple(map(typed_number, text.strip("()[] ").replace(",", " ").split()))


class SettingField(Field):
    """A typed setting. Left empty, it takes its default."""

    def __init__(
        self, editor: Editor, setting: str, name: str, tip: str, parse: Callable[[str], object]
    ) -> None:
        super().__init__(name, tip, self._apply)
        self._editor, self._setting, self._parse = editor, setting, parse

    def _apply(self) -> None:
        session, text = self._editor.session, self.text().strip()
        default = getattr(Settings(), self._setting)
        try:
            value = default if text.lower() in ("", "auto") else self._parse(text)
        except InputError as error:
            session.refuse(error)
            return
        self._editor.set(**{self._setting: value})
        self.setText(self.shown)  # the same value in other words changes nothing else


class DescentControls(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.scaling = Choice(
            "Scaling", "How features are scaled before descent", self._set_scaling
        )
        self.alpha = SettingField(
            editor, "alpha", "Learning rate", "The learning rate α", typed_number
        )
        self.automatic = button(
            "Auto", "Let the data choose an α worth watching", self._toggle_auto
        )
        self.automatic.setCheckable(True)
        self.slider = AlphaSlider(editor)
        self.forecast = label(role="muted")
        self.fastest = label("(▲ is fastest)", "muted")
        self.rule = Choice("Update rule", "How each step changes θ", self._set_rule)
        self.more = button(
            "More settings ▸", "Intercept, start, limits, seed", self._unfold, "link"
        )

        self.intercept = named(QCheckBox("Intercept θ₀"), "Intercept", "Include θ₀, with x₀ = 1")
        self.intercept.clicked.connect(self._set_intercept)
        tip = "The first θ, in the data’s units, intercept first, with commas between"
        self.start = SettingField(editor, "start", "Start", tip, _start)
        self.start.setPlaceholderText("all zero")
        tip = "The most steps to take"
        self.limit = SettingField(editor, "iterations", "Step limit", tip, _whole)
        tip = "Converged means J − J min has shrunk by this factor; 0 never stops early"
        self.tolerance = SettingField(editor, "tolerance", "Tolerance", tip, typed_number)
        tip = "The rows in each step of the minibatch rule"
        self.batch_size = SettingField(editor, "batch_size", "Batch size", tip, _whole)
        self.seed = SettingField(editor, "seed", "Seed", "Fixes the shuffle of the rows", _whole)

        common = QFormLayout(verticalSpacing=5)
        common.addRow("Scaling", self.scaling)
        common.addRow("Update", self.rule)
        common.addRow("Rate α", row(self.alpha, self.automatic))
        self._folded = QWidget(visible=False)
        folded = QFormLayout(self._folded, verticalSpacing=5)
        folded.setContentsMargins(0, 0, 0, 0)
        folded.addRow(self.intercept)
        for field in (self.start, self.limit, self.tolerance, self.batch_size, self.seed):
            folded.addRow(field.accessibleName(), field)
        parts = (
            common,
            self.slider,
            row(self.forecast, None, self.fastest),
            row(self.more, None),
            self._folded,
        )
        self.setLayout(column(*parts, gap=5))
        editor.session.workChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame = self._editor.session.frame
        settings, fit = frame.analysis.experiment.settings, frame.fit
        self.scaling.offer(_SCALINGS, settings.scaling)
        self.rule.offer({name: name for name in RULES}, settings.update)
        alpha = fit.alpha if fit else settings.alpha
        self.alpha.display(editable(alpha) if alpha else "")
        self.automatic.setChecked(settings.alpha is None)
        self.forecast.setText(forecast(fit) if fit else " ")
        self.fastest.setVisible(settings.update == "batch" and fit is not None and not fit.unstable)
        self.intercept.setChecked(settings.intercept)
        self.start.display(", ".join(f"{value:.6g}" for value in settings.start or ()))
        self.limit.display("" if settings.iterations is None else str(settings.iterations))
        self.limit.setPlaceholderText(f"{settings.rule.step_limit:,}")
        self.tolerance.display(editable(settings.tolerance))
        self.batch_size.display(str(settings.batch_size))
        self.batch_size.setEnabled(settings.rule.rows == "some")
        self.seed.display(str(settings.seed))
        self.seed.setEnabled(settings.rule.rows != "all")

    def _set_scaling(self) -> None:
        self._editor.set(scaling=self.scaling.value)

    def _set_rule(self) -> None:
        self._editor.set(update=self.rule.value)

    def _set_intercept(self) -> None:
        self._editor.set(intercept=self.intercept.isChecked())

    def _toggle_auto(self) -> None:
        fit = self._editor.session.frame.fit
        self._editor.set(alpha=fit.alpha if fit and not self.automatic.isChecked() else None)
        self.refresh()

    def _unfold(self) -> None:
        unfolding = self._folded.isHidden()
        self._folded.setVisible(unfolding)
        self.more.setText("Fewer settings ▾" if unfolding else "More settings ▸")

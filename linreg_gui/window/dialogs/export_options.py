"""The export dialog's choices."""

from typing import NamedTuple, TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from linreg_gui.core.messages import N_, _
from linreg_gui.export.figure import LONGEST_SIDE, SHORTEST_SIDE, VIEWS, FigureSpec, preset
from linreg_gui.export.formats import usual_preset
from linreg_gui.export.stills import STILLS
from linreg_gui.export.video import (
    ANIMATIONS,
    LONGEST_SECONDS,
    LONGEST_VIDEO_SIDE,
    SHORTEST_SECONDS,
    Motion,
)
from linreg_gui.plots.drawing.theme import THEME_TITLES, THEMES
from linreg_gui.window.widgets.controls import named, without_mnemonic

_Control = TypeVar("_Control", bound=QWidget)
_PRESETS = {
    "slide": N_("16:9 slide"),
    "report": N_("Report, full width"),
    "column": N_("Paper column"),
    "web": N_("Web page"),
    "custom": N_("Custom"),
}


def _translated(choices: dict[str, str]) -> dict[str, str]:
    return {value: _(text) for value, text in choices.items()}


class Choices(NamedTuple):
    format: str
    preset: str
    spec: FigureSpec
    motion: Motion


class ExportOptions(QWidget):
    changed = Signal()
    _dpi: int

    def __init__(self, theme_name: str, animation: bool) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        formats = {suffix: suffix[1:].upper() for suffix in (ANIMATIONS if animation else STILLS)}
        themes = {
            name: _(THEME_TITLES[name]) for name in THEMES if THEMES[name].opaque or not animation
        }
        views = {name: title for name, title in VIEWS.items() if name != "sweep" or not animation}
        uses = _("MP4 for slides, GIF for web pages") if animation else _("SVG and PDF are vectors")
        longest = LONGEST_VIDEO_SIDE if animation else LONGEST_SIDE

        self.view = self._choice(_("&View"), _("The plots to show"), _translated(views))
        self.format = self._choice(_("&Format"), uses, formats)
        self.preset = self._choice(
            _("&Size"), _("Type and lines scale with the size"), _translated(_PRESETS)
        )
        self.sides = [self._side(label, longest) for label in (_("&Width"), _("&Height"))]
        self.theme = self._choice(_("&Theme"), _("The colours and the background"), themes)
        self.theme.setCurrentIndex(max(0, self.theme.findData(theme_name)))
        self.seconds = self._row(
            _("&Length"), _("The run is stretched to fill it"), QDoubleSpinBox()
        )
        self.seconds.setRange(SHORTEST_SECONDS, LONGEST_SECONDS)
        self.seconds.setDecimals(1)
        self.seconds.setSuffix(_(" s"))
        self.seconds.setValue(Motion().seconds)
        self.orbit = self._row(
            _("&Orbit"), _("Turn the 3D views slowly"), QCheckBox(_("Turn slowly"))
        )
        for control in (self.seconds, self.orbit):
            self._form.setRowVisible(control, animation)

        self._show_preset()
        for choice in (self.view, self.preset, self.theme):
            choice.currentIndexChanged.connect(self._show_preset)
        for side in self.sides:
            side.valueChanged.connect(self._make_custom)
        self.format.currentIndexChanged.connect(self._suit_format)
        self.seconds.valueChanged.connect(self.changed)
        self.orbit.toggled.connect(self.changed)

    def spec(self) -> FigureSpec:
        view, theme = self.view.currentData(), self.theme.currentData()
        if self.preset.currentData() != "custom":
            return preset(self.preset.currentData(), view, theme)
        return FigureSpec(view, (self.sides[0].value(), self.sides[1].value()), theme, self._dpi)

    def choices(self) -> Choices:
        return Choices(
            self.format.currentData(), self.preset.currentData(), self.spec(), self.motion()
        )

    def restore(self, choices: Choices) -> None:
        spec = choices.spec
        boxes = self.format, self.preset, self.view, self.theme
        for box, value in zip(boxes, (*choices[:2], spec.view, spec.theme), strict=True):
            box.setCurrentIndex(box.findData(value))
        for side, pixels in zip(self.sides, spec.size, strict=True):
            side.setValue(pixels)
        self._dpi = spec.dpi
        self.seconds.setValue(choices.motion.seconds)
        self.orbit.setChecked(choices.motion.orbit)
        self.changed.emit()

    def motion(self) -> Motion:
        return Motion(self.seconds.value(), self.orbit.isChecked())

    def _row(self, label: str, tip: str, control: _Control) -> _Control:
        self._form.addRow(label, named(control, without_mnemonic(label), tip, typed_in=True))
        return control

    def _choice(self, label: str, tip: str, choices: dict[str, str]) -> QComboBox:
        box = self._row(label, tip, QComboBox())
        for value, text in choices.items():
            box.addItem(text, value)
        return box

    def _side(self, label: str, longest: int) -> QSpinBox:
        box = self._row(
            label, _("From {least} to {most} pixels", least=SHORTEST_SIDE, most=longest), QSpinBox()
        )
        box.setRange(SHORTEST_SIDE, longest)
        box.setSingleStep(10)
        box.setSuffix(_(" px"))
        return box

    def _show_preset(self) -> None:
        """A custom size keeps the pixels to the inch of the preset that it was typed over."""
        if self.preset.currentData() != "custom":
            self._dpi = self.spec().dpi
            for side, pixels in zip(self.sides, self.spec().size, strict=True):
                with QSignalBlocker(side):
                    side.setValue(pixels)
        self.changed.emit()

    def _make_custom(self) -> None:
        self.preset.setCurrentIndex(self.preset.findData("custom"))
        self.changed.emit()

    def _suit_format(self) -> None:
        """A GIF as large as a slide is seldom wanted."""
        suffix = self.format.currentData()
        if suffix in ANIMATIONS and self.preset.currentData() in ("slide", "web"):
            self.preset.setCurrentIndex(self.preset.findData(usual_preset(suffix)))

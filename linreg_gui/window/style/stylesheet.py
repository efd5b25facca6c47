"""The widgets' colours and type. Fusion with an explicit palette looks the same everywhere."""

from PySide6.QtGui import QColor, QPalette

from linreg_gui.plots.drawing.theme import Theme

_Role = QPalette.ColorRole


def palette_of(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    colours = {
        theme.ink: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
        theme.paper: (_Role.Base, _Role.ToolTipBase, _Role.HighlightedText),
        theme.panel: (_Role.AlternateBase,),
        theme.accent: (_Role.Highlight, _Role.Link, _Role.Accent),
        theme.muted: (_Role.PlaceholderText,),
        theme.rule: (_Role.Mid,),
        theme.warning: (_Role.BrightText,),
    }
    for colour, roles in colours.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in colours[theme.ink]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_mix(theme.muted, theme.panel)))
    return palette


def tint(theme: Theme) -> str:
    """The background of whatever is switched on."""
    return _mix(theme.accent, theme.paper, 0.17)


def style_sheet(theme: Theme, scale: float) -> str:
    def px(size: float) -> str:
        return f"{round(size * scale)}px"

    return f"""
    QWidget {{ font-size: {px(13)}; }}
    #plots, #drawer, #pages {{ background: {theme.paper}; }}
    QToolBar {{ border: none; border-bottom: 1px solid {theme.rule}; padding: 2px 6px;
        spacing: 2px; background: {theme.panel}; }}
    QToolBar::separator {{ background: {theme.rule}; width: 1px; margin: 5px 6px; }}
    #sidebar {{ border: none; border-right: 1px solid {theme.rule}; }}
    #pageList {{ border-left: 1px solid {theme.rule}; background: {theme.panel}; }}
    #status {{ border-top: 1px solid {theme.rule}; background: {theme.panel}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QSplitter::handle {{ background: {theme.rule}; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: {px(3)} {px(4)};
        background: transparent; }}
    QToolButton[role="outlined"] {{ border-color: {theme.rule}; background: {theme.paper}; }}
    QToolButton[role="link"] {{ color: {theme.accent}; padding: 1px 0; margin-left: -5px; }}
    QToolButton:hover {{ background: {_mix(theme.rule, theme.panel, 0.45)}; }}
    QToolButton:checked {{ background: {tint(theme)}; color: {theme.accent}; }}
    QToolButton[role="quiet"]:checked:!hover {{ background: transparent; }}
    QToolButton[role="primary"] {{ background: {theme.accent}; color: {theme.paper};
        font-weight: bold; padding: {px(5)} {px(12)}; }}
    QToolButton[role="primary"]:hover {{ background: {_mix(theme.accent, theme.ink, 0.8)}; }}
    QToolButton[role="primary"]:disabled {{ background: {theme.rule}; }}
    QToolButton:focus {{ border-color: {theme.ink}; }}
    QToolButton::menu-indicator {{ image: none; }}
    QLineEdit, QPlainTextEdit {{ border: 1px solid {theme.rule}; border-radius: 4px;
        padding: 2px 4px; background: {theme.paper}; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {theme.accent}; }}
    QLineEdit[role="warning"] {{ border-color: {theme.warning}; }}
    QLineEdit:disabled, QPlainTextEdit:disabled {{ background: {theme.panel};
        border-color: {theme.grid}; }}
    QCheckBox::indicator:unchecked, QTableView::indicator:unchecked {{ width: 12px; height: 12px;
        border: 1px solid {theme.muted}; border-radius: 2px; }}
    #footer, #transport * {{ font-size: {px(13 if scale == 1 else 11.5)}; }}
    QAbstractItemView QLineEdit, QAbstractSpinBox QLineEdit {{ border-radius: 0; padding: 0; }}
    QTableView {{ border: none; gridline-color: {theme.grid}; }}
    #shortcuts::item {{ padding-right: 16px; }}
    QTableView::item:disabled {{ color: {theme.muted}; }}
    QHeaderView {{ background: {theme.paper}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {theme.paper};
        color: {theme.muted}; border: none; padding: 2px 5px; }}
    QHeaderView::section:horizontal {{ border-bottom: 1px solid {theme.rule}; }}
    #features, #extras {{ background: {theme.panel}; border: none; }}
    #extras::item {{ background: {tint(theme)}; color: {theme.accent}; border-radius: 4px;
        padding: 2px; }}
    QLabel[role="heading"] {{ font-weight: bold; font-size: {px(14)}; }}
    QLabel[role="verdict"] {{ font-weight: bold; }}
    QLabel[role="section"] {{ font-weight: bold; color: {theme.muted}; font-size: {px(11)}; }}
    QLabel[role="muted"] {{ color: {theme.muted}; font-size: {px(12)}; }}
    QLabel[role="warning"] {{ color: {theme.warning}; }}
    QLabel[role="changed"] {{ font-style: italic; padding-right: 2px; }}
    QLabel[role="question"] {{ color: {theme.accent}; }}
    QLabel[role="answer"] {{ font-size: {px(20)}; }}
    #lesson {{ background: {tint(theme)}; }}
    #toast {{ background: {theme.panel}; border: 1px solid {theme.accent}; border-radius: 7px; }}
    #toast[role="warning"] {{ border-color: {theme.warning}; }}
    QProgressBar {{ border: none; background: {theme.rule}; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {theme.accent}; border-radius: 3px; }}
    """


def _mix(first: str, second: str, share: float = 0.5) -> str:
    a, b = (QColor(colour) for colour in (first, second))
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x * share + y * (1 - share)) for x, y in pairs)).name()

"""The settings beside the plots: the data, its features, and descent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.keeping.documents import Documents
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.studies import Studies
from linreg_gui.core.messages import _
from linreg_gui.window.sidebar.data_controls import DataControls
from linreg_gui.window.sidebar.descent_controls import DescentControls
from linreg_gui.window.sidebar.feature_controls import FeatureControls
from linreg_gui.window.sidebar.judging_controls import JudgingControls
from linreg_gui.window.sidebar.target_controls import TargetControls
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import column, label

_WIDTH = 262


class Sidebar(QScrollArea):
    def __init__(
        self,
        session: Session,
        editor: Editor,
        documents: Documents,
        studies: Studies,
        mode: Mode,
        actions: Actions,
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.data = DataControls(session, documents, mode, actions)
        self.features = FeatureControls(session, editor, studies)
        self.descent = DescentControls(session, editor, actions)
        heading = label(_("FEATURES"), "section")
        heading.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        features = column(heading, self.features, gap=4)
        descent = column(label(_("GRADIENT DESCENT"), "section"), self.descent, gap=4)
        content = QWidget()
        self.target = TargetControls(session, editor)
        self.judging = JudgingControls(content, session, editor, actions)
        self.descent.unfolded.connect(self.judging.ask_for)
        parts = (column(self.data, self.target, gap=4), features, self.judging, descent, None)
        layout = column(*parts, margins=(12, 8, 12, 6), gap=12)
        content.setLayout(layout)
        layout.setStretch(1, 1000)
        # Long words must wrap or shorten, and not push the controls out of sight.
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(content)

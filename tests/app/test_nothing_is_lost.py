"""A dense random walk through opening, scenes, saving, lessons, quits, kills and two windows."""

import os
import random

import pytest

from linreg_gui.core.lecture.markup import Script
from linreg_gui.files.samples import SAMPLES, load_sample
from linreg_gui.files.saved.lessons import lessons
from tests.app.debts import Debts, state_of, states_in

A_SEQUENCE = 150
SEQUENCES = int(os.environ.get("LINREG_ACTIONS", "900")) // A_SEQUENCE
EDITS = ("pin", "unpin", "raise alpha", "compare", "cost contour", "log_cost", "turn left", "last")
EDITS += ("freeze", "clear marks", "go on", "withhold line")
SCENES = ("add scene", "update scene", "revert scene", "revert scenes", "close lesson")
SCENES += ("duplicate scene",)
OTHERS = ("undo", "undo", "redo", "paste", "open", "save", "save", "save as")
TURNS = ("next scene", "previous scene", "present")


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_every_state_that_was_left_can_be_found(launch, tmp_path, seed):
    chance, debts = random.Random(seed), Debts(map(load_sample, SAMPLES))
    pick, windows = chance.choice, []

    def start():
        windows.append(launch())
        debts.watch(windows[-1].app)
        if len(windows) == 1:
            debts.assert_all_can_be_found(windows[0].app, tmp_path)

    def end(user):
        pick([user.quit, user.kill])()
        debts.leave(user.app)
        windows.remove(user)

    def turn(user):
        before = states_in(user.workspace.document)
        user.run(pick(TURNS))
        assert states_in(user.workspace.document) == before

    def recover(user):
        for copy in chance.sample(copies := user.app.recovery.copies(), min(len(copies), 1)):
            user.app.documents.recover(copy)

    def take_offer(user):
        if user.app.notices.current and user.app.notices.current.offers:
            user.app.notices.accept(pick(user.app.notices.current.offers))

    def edit(user):
        before = state_of(user.workspace.scene)
        user.add_point(chance.random(), chance.random())
        assert state_of(user.workspace.scene) != before and user.modified

    actions = {
        edit: 5, turn: 6, recover: 1, take_offer: 2, end: 1.5,
        (lambda user: user.run(pick(EDITS))): 5,
        (lambda user: user.run(pick(SCENES))): 5,
        (lambda user: user.run(pick(OTHERS))): 10,
        (lambda user: user.sample(pick(list(SAMPLES)))): 2,
        (lambda user: user.app.documents.open_lesson(pick(lessons()))): 1,
        (lambda user: user.app.storyboard.describe(Script("Title"), str(chance.random()))): 1,
        (lambda user: user.app.storyboard.remove()): 0.5,
        (lambda user: user.app.storyboard.move(-1)): 0.5,
        (lambda user: len(windows) < 2 and start()): 1,
    }  # fmt: skip
    for _ in range(A_SEQUENCE):
        if not windows:
            start()
        user = pick(windows)
        user.answer = tmp_path / pick(["a.linreg", "b.linreg"])
        chance.choices(list(actions), list(actions.values()))[0](user)
        if user in windows:
            user.wait()
    while windows:
        end(windows[0])
    start()

from linreg_gui.engine.document import Document
from linreg_gui.workspace.history import History


def test_each_gesture_is_one_step_and_a_new_edit_drops_the_future():
    history = History(Document().edit(noise=0))
    for gesture in ((1, 2, 3), (4, 5)):
        history.begin_gesture()
        for noise in gesture:
            history.record(Document().edit(noise=noise))
        history.end_gesture()
    seen = []
    for step in (history.undo, history.undo, history.undo, history.redo):
        step()
        seen.append(history.current.recipe.noise)
    assert seen == [3, 0, 0, 3]
    history.record(Document())
    assert not history.can_redo

import subprocess
import sys

SCRIPT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
import linreg_gui.ui.widgets

class Faulty(QWidget):
    __module__ = "linreg_gui.example"

    def showEvent(self, event):
        [][1]

app, widget = QApplication([]), Faulty()
sys.excepthook = lambda kind, *_: print(kind.__name__)
QTimer.singleShot(0, widget.show)
QTimer.singleShot(0, app.quit)
app.exec()
"""


def test_a_fault_in_an_override_is_reported_and_does_not_crash():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (0, "IndexError")

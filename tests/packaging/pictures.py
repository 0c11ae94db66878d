import numpy as np
from PySide6.QtGui import QImage

FIT_COLOUR = 0xD0530A  # In the light theme.


def colours_in(picture):
    """Every colour of a screenshot, as 0xRRGGBB."""
    image = QImage(str(picture)).convertToFormat(QImage.Format.Format_RGB32)
    assert image.width() >= 960
    return set(np.unique(np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF).tolist())

from tests.ui.files.conftest import own_dialogs

__all__ = ["own_dialogs"]

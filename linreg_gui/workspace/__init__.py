"""The current document, its results, undo and the workers. No widgets."""

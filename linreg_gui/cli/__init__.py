"""Arguments in; printed results or a window out."""

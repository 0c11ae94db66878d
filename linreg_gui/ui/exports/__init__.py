"""The exports that need Qt to draw them: pictures of plots, and the report."""

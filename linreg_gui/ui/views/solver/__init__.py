"""The Solver view, with a page for each way of solving."""

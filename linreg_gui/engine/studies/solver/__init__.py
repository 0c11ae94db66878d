"""What the Solver view shows: each solver at work, a line fitted by hand, and all side by side."""

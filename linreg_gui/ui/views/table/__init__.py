"""The Table view: every row, to read and to edit."""

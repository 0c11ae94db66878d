"""Arrays in, frozen results out. No Qt, no files."""

"""Tables in, projects in and out, exports. No Qt."""

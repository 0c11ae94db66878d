"""Results on their way out: tables, equations, a script, and what a report says."""

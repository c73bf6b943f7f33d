"""A different problem sheet for each student, and its marking."""

"""A learner's own file as a DataFrame: the right table, or a message that says what to settle."""

from labhelpers.tables.reader import read_table

__all__ = ["read_table"]

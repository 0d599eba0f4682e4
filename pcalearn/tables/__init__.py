"""A learner's own file -> a DataFrame."""

from .reader import read_table

__all__ = ["read_table"]

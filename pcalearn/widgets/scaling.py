"""Widgets."""

__all__: list[str] = []

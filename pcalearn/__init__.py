"""Principal component analysis, and the tools of the course that teaches it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .pca import PCA

if TYPE_CHECKING:
    from . import datasets, diagnostics, plots, scratch, widgets
    from .tables import read_table

__all__ = ["PCA", "datasets", "diagnostics", "plots", "read_table", "scratch", "widgets"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing the package costs little more than numpy.
    if name == "read_table":
        return import_module(".tables", __name__).read_table
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'pcalearn' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

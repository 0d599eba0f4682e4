"""The widget of lesson 16."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import datasets

if TYPE_CHECKING:
    from .explorer_page import Explorer


def explore(source: Any = None, **options: Any) -> "Explorer":
    """Explore a file (by its path) or a DataFrame; the penguins if given neither.

    `options` go to `read_table`. Name the result to use it later: `explorer.scores`,
    `explorer.loadings`, `explorer.fit` and `explorer.save(folder)` follow the controls.
    """
    from .explorer_page import Explorer  # it loads pandas, which other lessons need not wait for

    if options and not isinstance(source, str | Path | None):
        raise TypeError(f"{', '.join(options)}: options are for reading a file, not a DataFrame.")
    return Explorer(datasets.path("penguins") if source is None else source, options)

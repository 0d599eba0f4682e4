"""The table that `PCA.summary` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(repr=False)
class Summary:
    """Two DataFrames, `importance` and `axes`, each with a column per component."""

    importance: "pd.DataFrame"
    axes: "pd.DataFrame"

    def _sections(self) -> list[tuple[str, "pd.DataFrame"]]:
        def written(value: float) -> str:
            return f"{value:.4f}" if value == 0 or 1e-3 <= value < 1e6 else f"{value:.3e}"

        importance = self.importance.map("{:.4f}".format)
        importance.iloc[0] = self.importance.iloc[0].map(written)
        axes = self.axes.map("{:z.4f}".format)
        return [("Importance of components:", importance), ("Axes, as columns:", axes)]

    def __repr__(self) -> str:
        return "\n\n".join(
            f"{title}\n{table.to_string(max_rows=30, max_cols=20, line_width=100)}"
            for title, table in self._sections()
        )

    def _repr_html_(self) -> str:
        # The class stops the notebook from typesetting a name such as "$ in, $ out".
        tables = (
            f"<p>{title}</p>{table.to_html(max_rows=30, max_cols=20, border=0)}"
            for title, table in self._sections()
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tables)}</div>'

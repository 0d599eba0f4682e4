"""Reading a fit: what the axes mean, how many to keep, how sure they are, and which rows are odd.

Results are arrays. Those about features are d x k, one row per feature, as R prints them.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from .inputs import as_matrix, column_names, not_finite
from .pca import PCA

__all__ = [
    *("loadings", "correlations", "contributions", "cos2", "row_cos2", "varimax"),
    *("parallel_analysis", "ParallelAnalysis", "bootstrap", "Intervals"),
    *("hotelling_t2", "squared_residual", "outlier_limits", "Limits", "fill_gaps"),
]


class ParallelAnalysis(NamedTuple):
    """`k` leading `variances` exceed the `thresholds` that shuffled columns reach."""

    k: int
    variances: np.ndarray
    thresholds: np.ndarray

    @classmethod
    def of(cls, variances: np.ndarray, thresholds: np.ndarray) -> Self:
        """Count up to the first variance that fails to beat its threshold. A tie fails."""
        beats = variances > thresholds * (1 + 1e-9)
        return cls(int(beats.cumprod().sum()), variances, thresholds)


class Intervals(NamedTuple):
    """Each field stacks the lower ends on the upper: `low, high = intervals.variances`."""

    variances: np.ndarray
    shares: np.ndarray
    axes: np.ndarray


class Limits(NamedTuple):
    """The T² and the squared residual, Q, that an ordinary row stays under."""

    t2: float
    q: float


def loadings(pca: PCA) -> np.ndarray:
    """Each axis times its standard deviation, as a column (d x k)."""
    return pca.components_.T * np.sqrt(pca.explained_variance_)


def correlations(pca: PCA) -> np.ndarray:
    """The correlation of each feature with each score (d x k); 0 for a constant feature."""
    return divide(loadings(pca), np.sqrt(pca._column_variances)[:, None])


def contributions(pca: PCA) -> np.ndarray:
    """The share of each axis that is due to each feature (d x k). A column sums to 1."""
    return pca.components_.T**2


def cos2(pca: PCA) -> np.ndarray:
    """The share of each feature's variance that each component holds (d x k)."""
    return correlations(pca) ** 2


def row_cos2(pca: PCA, X: Any) -> np.ndarray:
    """The share of each row's squared distance from the mean that each component holds (n x k)."""
    centred, scores = centred_and_scores(pca, X)
    return divide(scores**2, np.square(centred).sum(axis=1, keepdims=True))


def varimax(loadings: Any, *, normalise: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """Turn loadings (d x k) so that each is near 0 or large. Returns them and the k x k turn.

    `normalise` gives every feature the same say (Kaiser's normalisation), as R does.
    """
    original = as_matrix(loadings).astype(float)
    if not np.isfinite(original).all():
        raise not_finite(loadings, original)
    lengths = np.linalg.norm(original, axis=1, keepdims=True)
    k = original.shape[1]
    # The turn rides along under the loadings, so that each rotation updates both.
    both = np.vstack([divide(original, lengths if normalise else lengths.max()), np.eye(k)])
    for _ in range(500):
        largest = 0.0
        for i, j in zip(*np.triu_indices(k, 1), strict=True):
            # The best turn of two columns has a closed form when they are one complex column.
            pair = both[:, i] + 1j * both[:, j]
            squares = pair[:-k] ** 2
            spread = np.mean(squares**2) - np.mean(squares) ** 2
            angle = np.angle(spread) / 4 if abs(spread) > 1e-14 else 0.0
            pair *= np.exp(-1j * angle)
            both[:, i], both[:, j], largest = pair.real, pair.imag, max(largest, abs(angle))
        if largest < 1e-9:
            break
    return original @ both[-k:], both[-k:]


def parallel_analysis(
    X: Any, *, scale: bool = False, repeats: int = 100, level: float = 0.95, seed: int = 0
) -> ParallelAnalysis:
    """Keep the leading components whose variance beats that of X with each column shuffled.

    It suits scaled data, or columns of like variance: shuffling leaves each column's variance as
    it was, so one wide column raises the first threshold as much as the first variance.
    """
    _require(level, repeats)
    pca, rng = PCA(scale=scale).fit(X), np.random.default_rng(seed)
    shuffled = np.ascontiguousarray(_centred(pca, X).T)
    d, n = shuffled.shape
    # Drawing an order is the slow part, so long columns swap orders among them and shuffle on.
    orders = list(rng.permuted(np.tile(np.arange(n), (d, 1)), axis=1)) if n > 2000 else []
    chance = []
    for _ in _progress(repeats, "Shuffling"):
        if orders:
            for column, j in zip(shuffled, rng.permutation(d), strict=True):
                column[:] = column.take(orders[j])
        else:
            rng.permuted(shuffled, axis=1, out=shuffled)
        product = shuffled @ shuffled.T if d < n else shuffled.T @ shuffled
        chance.append(np.linalg.eigvalsh(product)[::-1][: pca.n_components_] / (n - 1))
    thresholds = np.quantile(chance, level, axis=0, method="weibull").clip(0)
    return ParallelAnalysis.of(pca.explained_variance_, thresholds)


def bootstrap(
    pca: PCA, X: Any, *, repeats: int = 500, level: float = 0.95, seed: int = 0
) -> Intervals:
    """Percentile intervals for a fit, from refits to its rows X drawn with replacement.

    Each refitted axis is flipped to agree with the original. The intervals cover as claimed for
    components whose variances stand apart; for near ties, and with few rows, they cover less.
    """
    _require(level, repeats)
    rows, rng = np.ascontiguousarray(_fitted_rows(pca, X)), np.random.default_rng(seed)
    drawn = np.empty_like(rows)
    variances, shares, axes = [], [], []
    for _ in _progress(repeats, "Resampling"):
        while True:
            picks = np.sort(rng.integers(len(rows), size=len(rows)))  # in order, to read quickly
            rows.take(picks, axis=0, out=drawn, mode="clip")
            if any((row != drawn[0]).any() for row in drawn):
                break  # a tiny table can give one row n times over, which has no axes
        refit = PCA(pca.n_components_, scale=pca.scale).fit(drawn)
        agreement = (refit.components_ * pca.components_).sum(axis=1, keepdims=True)
        axes.append(np.where(agreement < 0, -refit.components_, refit.components_))
        variances.append(refit.explained_variance_)
        shares.append(refit.explained_variance_ratio_)
    ends = [(1 - level) / 2, (1 + level) / 2]
    return Intervals(*(np.quantile(draws, ends, axis=0) for draws in (variances, shares, axes)))


def hotelling_t2(pca: PCA, X: Any) -> np.ndarray:
    """How far out each row lies along the kept axes: its squared scores over their variances."""
    return divide(centred_and_scores(pca, X)[1] ** 2, pca.explained_variance_).sum(axis=1)


def squared_residual(pca: PCA, X: Any) -> np.ndarray:
    """Q, how far each row lies off the kept axes: its squared distance from its reconstruction.

    With `scale=True` the distance is in standard deviations. Mere rounding is reported as 0.
    """
    centred, scores = centred_and_scores(pca, X)
    real = pca.explained_variance_ > 0
    lost = np.square(centred - scores[:, real] @ pca.components_[real]).sum(axis=1)
    return lost * (lost > 1e-20 * (np.square(centred).sum(axis=1) + pca.explained_variance_[0]))


def outlier_limits(pca: PCA, X: Any, *, level: float = 0.99, new_rows: bool = True) -> Limits:
    """Limits that a share `level` of normally distributed rows stay under, from the fitted rows X.

    They depend on nothing scored later. The fitted rows drew the axes towards themselves, so to
    judge those pass `new_rows=False`.
    """
    from scipy import special

    _require(level)
    rows = _fitted_rows(pca, X)
    n, k = len(rows), int(np.count_nonzero(pca.explained_variance_))
    if n < pca.n_components_ + 3:
        raise ValueError(f"Limits for {k} components need at least {k + 3} rows. Keep fewer.")
    if new_rows:
        t2 = k * (n**2 - 1) / (n * (n - k)) * special.fdtri(k, n - k, level)
        folds = np.arange(n) % (20 if n >= 2 * pca.n_components_ + 20 else n)
        refit = PCA(pca.n_components_, scale=pca.scale)
        held_out = (folds == fold for fold in _progress(folds.max() + 1, "Holding out"))
        lost = np.concatenate(
            [squared_residual(refit.fit(rows[~out]), rows[out]) for out in held_out]
        )
    else:
        t2 = (n - 1) ** 2 / n * special.betaincinv(k / 2, (n - k - 1) / 2, level)
        lost = squared_residual(pca, rows)
    # The cube root of a sum of squared normals is nearly normal (Wilson and Hilferty). Outliers
    # inflate its standard deviation and clumps part its quartiles, so the smaller estimate counts.
    low, middle, high = np.quantile(np.cbrt(lost), [0.25, 0.5, 0.75])
    spread = min((high - low) / (2 * special.ndtri(0.75)), 1.1 * np.cbrt(lost).std(ddof=1))
    return Limits(float(t2), float(middle + spread * special.ndtri(level)) ** 3)


def fill_gaps(X: Any, k: int, *, scale: bool = False, most_rounds: int = 200) -> Any:
    """A copy of X with each NaN filled by refitting k components until the fills settle.

    Each component is shrunk by the variance of those left out (Josse and Husson's regularised
    method), which stops the fills from chasing noise. A DataFrame comes back as a DataFrame.
    """
    filled = as_matrix(X).astype(float)
    gaps = np.isnan(filled)
    n, d = filled.shape
    for j in gaps.all(axis=0).nonzero()[0]:
        name = (column_names(X) or range(d))[j]
        raise ValueError(f"Column {name!r} has no values at all to fill from. Leave it out.")
    if np.isinf(filled).any():
        raise not_finite(X, np.where(gaps, 0, filled))
    rows, columns = gaps.nonzero()
    spare = spare_cells(n, d, len(rows))
    if k not in range(1, most := sum(count > 0 for count in spare)):
        advice = f"Choose k from 1 to {most - 1}" if most > 1 else "Drop the rows with gaps"
        raise ValueError(f"The known cells of X cannot settle k={k!r} components. {advice}.")
    filled[gaps], spreads = np.nanmean(filled, axis=0)[columns], np.nanstd(filled, axis=0)[columns]
    for _ in _progress(most_rounds * gaps.any(), "Filling gaps"):
        pca = PCA(k, scale=scale).fit(filled)
        left_out = pca._column_variances.sum() - pca.explained_variance_.sum()
        noise = left_out * max(n - 1, d) / spare[k]
        shrunk = pca.transform(filled) * (1 - divide(noise, pca.explained_variance_)).clip(0)
        previous, filled[rows, columns] = filled[rows, columns], pca.inverse_transform(shrunk)[gaps]
        if np.sqrt(np.mean(divide(filled[rows, columns] - previous, spreads) ** 2)) < 1e-5:
            break
    return type(X)(filled, X.index, X.columns) if hasattr(X, "iloc") else filled


def spare_cells(n: int, d: int, gaps: int) -> list[int]:
    """For k = 0, 1, ...: the known cells that k components leave over to show the noise."""
    return [(n - 1 - k) * (d - k) - gaps for k in range(min(n - 1, d))]


def _centred(pca: PCA, X: Any) -> np.ndarray:
    table, matrix = pca._matched(X)
    if not np.isfinite(matrix).all():
        raise not_finite(table, matrix)
    return (matrix - pca.mean_) / pca.scale_


def centred_and_scores(pca: PCA, X: Any) -> tuple[np.ndarray, np.ndarray]:
    """The centred, scaled rows of X, and their scores without any whitening."""
    centred = _centred(pca, X)
    return centred, centred @ pca.components_.T


def _fitted_rows(pca: PCA, X: Any) -> np.ndarray:
    centred = _centred(pca, X)
    variances = centred.var(axis=0, ddof=1) if len(centred) == pca.n_samples_ else np.nan
    if not np.allclose(variances, pca._column_variances, rtol=1e-3, atol=0):
        raise ValueError("X is not the table that this PCA was fitted to. Pass that one.")
    return pca._matched(X)[1]


def divide(top: Any, bottom: Any) -> np.ndarray:
    """Division in which anything over 0 is 0."""
    return top / np.where(bottom > 0, bottom, np.inf)


def _require(level: float, repeats: int = 2) -> None:
    if not 0 < level < 1:
        raise ValueError(f"level={level!r} must lie between 0 and 1, such as 0.95.")
    if repeats < 2:
        raise ValueError(f"repeats={repeats!r} is too few. Use 100 or more if time allows.")


def _progress(steps: int, doing: str) -> Iterable[int]:
    from tqdm import tqdm

    return tqdm(range(steps), doing, delay=3, leave=False)

"""Textbook PCA, one short function per step. It is for reading; `pcalearn.PCA` is for use.

Rows of `X` are samples, and the principal axes come back as rows.
"""

import numpy as np


def centre(X: np.ndarray) -> np.ndarray:
    """Move the cloud so that its mean is at the origin."""
    return X - np.mean(X, axis=0)


def covariance_matrix(X: np.ndarray) -> np.ndarray:
    """The d x d matrix of the covariances of every pair of columns."""
    centred = centre(X)
    return centred.T @ centred / (len(X) - 1)


def sorted_eigenpairs(S: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues of a symmetric matrix, largest first, and its eigenvectors as columns."""
    values, vectors = np.linalg.eigh(S)
    return values[::-1], vectors[:, ::-1]


def fix_signs(axes: np.ndarray) -> np.ndarray:
    """Flip each row so that its largest entry is positive (on a tie, the first)."""
    largest = np.abs(axes).round(9).argmax(axis=1)
    signs = np.sign(axes[np.arange(len(axes)), largest])
    return axes * signs[:, np.newaxis]


def pca_by_eigendecomposition(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k largest variances and their axes (k x d), from the covariance matrix."""
    variances, vectors = sorted_eigenpairs(covariance_matrix(X))
    return variances[:k], fix_signs(vectors[:, :k].T)


def pca_by_svd(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The same variances and axes, from the singular value decomposition of the centred data."""
    _, singular_values, axes = np.linalg.svd(centre(X), full_matrices=False)
    return singular_values[:k] ** 2 / (len(X) - 1), fix_signs(axes[:k])


def project(X: np.ndarray, axes: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """The scores (n x k): the coordinates of each centred sample along the axes."""
    return (X - mean) @ axes.T


def reconstruct(scores: np.ndarray, axes: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """The samples (n x d) that the scores stand for."""
    return scores @ axes + mean

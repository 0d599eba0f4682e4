"""What the pictures of lesson 13 draw."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pcalearn import datasets, plots, widgets
from pcalearn.plots.decisions import _numeral


@pytest.fixture(scope="module")
def live():
    return widgets.k_and_accuracy()


def assert_shows(ax, counts):
    squares, numerals = ax.collections
    cells = np.array([path.vertices[:4].mean(axis=0)[::-1] for path in squares.get_paths()])
    assert_array_equal(cells, np.argwhere(counts))
    size = 0.05 * len(counts)
    for (i, j), path, color in zip(
        np.argwhere(counts), numerals.get_paths(), squares.get_facecolor(), strict=True
    ):
        assert_allclose(path.vertices - (j, i), _numeral(counts[i, j], size).vertices, atol=1e-9)
        assert tuple(color[:3]) == to_rgb(plots.DATA if i == j else plots.ERROR)


@pytest.mark.parametrize("k", [1, 2, 10, 40])
def test_the_widget_agrees_with_a_pipeline_fitted_to_the_training_rows(live, k):
    digits = datasets.digits()
    X, y, test = digits.X, digits.labels, np.arange(1797) % 3 == 0
    model = make_pipeline(PCA(k, svd_solver="full"), KNeighborsClassifier(1))
    counts = confusion_matrix(y[test], model.fit(X[~test], y[~test]).predict(X[test]))
    marks = [(k, 100 * counts.trace() / 599), (k, 100 * model[0].explained_variance_ratio_.sum())]
    live.set(k=k)
    curves, matrix = live.figure.axes
    assert_allclose([line.get_xydata()[k - 1] for line in curves.lines[:2]], marks)
    assert_allclose(curves.lines[-1].get_xydata(), marks)
    assert_shows(matrix, counts)
    assert f"nearest neighbour is right for {counts.trace()} of 599" in live.caption


def test_the_widget_takes_other_labelled_data():
    iris = datasets.iris()
    live = widgets.k_and_accuracy(iris.table, iris.labels)
    assert live.controls["k"].high == 4
    assert [text.get_text() for text in live.figure.axes[1].get_yticklabels()] == sorted(
        set(iris.labels)
    )
    with pytest.raises(ValueError, match="one entry for each"):
        widgets.k_and_accuracy(iris.X)
    with pytest.raises(ValueError, match="2 to 10 different labels"):
        widgets.k_and_accuracy(iris.X, np.arange(150))


def test_true_labels_run_down_the_confusion_matrix():
    counts = np.array([[5, 12, 0], [0, 7, 0], [1, 0, 3]])
    ax = plots.confusion(counts)
    assert_shows(ax, counts)
    assert ax.yaxis_inverted()
    assert ax.get_ylabel() == "true label"


def test_each_cluster_gets_a_cross_at_its_mean():
    Z = np.array([[0.0, 0], [9, 1], [2, 4], [7, 3]])
    ax = plots.clusters(plots.figure()[1], Z, np.array([0, 1, 0, 1]))
    assert_allclose([line.get_xydata() for line in ax.lines[::2]], [Z[::2], Z[1::2]])
    assert_allclose([line.get_xydata()[0] for line in ax.lines[1::2]], [[1, 2], [8, 2]])


def test_t2_runs_across_and_the_residual_up():
    usual, odd = np.array([[1.0, 20], [2, 30]]), np.array([[9.0, 40]])
    ax = plots.oddness_map(usual, odd, ["blank"], (5, 70))
    t2, residual, dots, diamonds = ax.lines
    assert (t2.get_xdata()[0], residual.get_ydata()[0]) == (5, 70)
    assert_allclose(dots.get_xydata(), usual)
    assert_allclose(diamonds.get_xydata(), odd)
    assert ax.get_xlabel().startswith("T²")

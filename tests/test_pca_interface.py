"""What PCA takes, what it says when it cannot, and how it gets on with other libraries."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from pcalearn import PCA, datasets

IRIS = datasets.iris()


def spoiled(value, X=IRIS.X, at=(7, 2)):
    X = X.astype(object if isinstance(value, str) else X.dtype)
    X[at] = value
    return X


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (spoiled(np.nan), r"NaN\) at row 7, column 2.*fill_gaps"),
        (spoiled(-np.inf), "infinity at row 7, column 2"),
        (spoiled(np.nan, np.ones((50_000, 3), "f4").cumsum(0), (41_234, 1)), "row 41234, column 1"),
        (spoiled(np.nan, datasets.factors(610, 620)), "row 7, column 2"),
        (np.ma.masked_greater(IRIS.X, 7.8), "row 131, column 0"),
        (pd.DataFrame({"a": [1, 2], "b": [1, None]}, ["p", "q"]), "row 'q', column 'b'"),
        (pd.DataFrame({"a": [1, 2], "b": pd.array([1, None], "Int64")}), "row 1, column 'b'"),
        (IRIS.table.assign(species=IRIS.labels), "'setosa' at row 0, column 'species'"),
        (IRIS.table.assign(day=pd.Timestamp("2020-01-01")), "column 'day'"),
        (np.zeros((3, 2), "datetime64[ns]"), "not a real number"),
        (spoiled("5 cm").tolist(), "'5 cm' at row 7, column 2"),
        (IRIS.X[:1], "1 sample"),
        (IRIS.X[:, 0], "1-D.*Reshape"),
        (np.ones((3, 8, 8)), "3-D"),
        ([[1, 2], [3]], "differ in length"),
        (np.empty((0, 3)), "empty"),
        (IRIS.X + 1j, "Complex"),
        (scipy.sparse.csr_array(IRIS.X), "sparse.*toarray"),
    ],
)
def test_bad_input_is_named_and_costs_no_earlier_fit(X, message):
    pca = PCA(1).fit(IRIS.X)
    with pytest.raises((ValueError, TypeError), match=message):
        pca.fit(X)
    assert pca.n_samples_ == 150
    assert pca.explained_variance_[0] == pytest.approx(4.228, abs=1e-3)


@pytest.mark.parametrize("k", [0, -1, 1.0, 2.5, "mle", True, 5])
def test_a_bad_component_count(k):
    with pytest.raises(ValueError, match="n_components="):
        PCA(k).fit(IRIS.X)


@pytest.mark.parametrize("use", [PCA.summary, lambda p: p.transform([[1]]), lambda p: p.mean_])
def test_use_before_fit(use):
    with pytest.raises(ValueError, match=r"not fitted yet. Call fit\(X\)"):
        use(PCA())


def test_a_gap_is_caught_in_a_column_that_the_axes_ignore():
    pca = PCA(1).fit([[1, 5], [2, 5], [4, 5]])
    with pytest.raises(ValueError, match="row 0, column 1"):
        pca.transform([[1, np.nan]])


def test_columns_are_matched_by_name():
    table, backwards = IRIS.table, IRIS.table.iloc[:, ::-1]
    pca = PCA(2).fit(table)
    assert list(pca.feature_names_in_) == IRIS.features
    assert_allclose(pca.transform(backwards), pca.transform(table))
    mixed = PCA(2).partial_fit(table[:70]).partial_fit(backwards[70:])
    assert_allclose(mixed.components_, pca.components_)
    with pytest.raises(ValueError, match=r"Missing: \['petal width'\]; not fitted: \['stem'\]"):
        pca.transform(table.rename(columns={"petal width": "stem"}))
    with pytest.raises(ValueError, match="same columns in the same order"):
        mixed.merge(PCA(2).partial_fit(backwards))
    assert not hasattr(pca.fit(IRIS.X), "feature_names_in_")


def test_named_scores_go_back_in_any_order():
    pca = PCA().set_output(transform="pandas")
    scores = pca.fit_transform(IRIS.table[50:])
    assert (scores.index[0], scores.columns[1]) == (50, "PC2")
    assert_allclose(pca.inverse_transform(scores.iloc[:, ::-1]), IRIS.X[50:])


def test_summary_reads_like_r_and_keeps_names_as_text():
    summary = PCA().fit(IRIS.table.rename(columns={"sepal width": "<b>"})).summary()
    assert "Standard deviation      2.0563  0.4926" in repr(summary)
    assert "Cumulative Proportion   0.9246  0.9777" in repr(summary)
    assert "<th>&lt;b&gt;</th>" in summary._repr_html_()


def test_a_bad_batch_loses_nothing_and_results_follow_later_batches():
    pca = PCA(2).partial_fit(IRIS.X[:1])
    with pytest.raises(ValueError, match="1 sample"):
        pca.transform(IRIS.X)
    assert pca.partial_fit(IRIS.X[1:50]).explained_variance_[0] < 1
    with pytest.raises(ValueError, match="NaN"):
        pca.partial_fit(spoiled(np.nan))
    pca = pickle.loads(pickle.dumps(pca)).partial_fit(IRIS.X[50:])
    assert_allclose(pca.explained_variance_, PCA(2).fit(IRIS.X).explained_variance_)


def test_batches_refuse_what_they_cannot_do_exactly():
    with pytest.raises(ValueError, match="limit is 8,192 columns"):
        PCA().partial_fit(np.ones((2, 8193)))
    with pytest.raises(ValueError, match="fit keeps too little"):
        PCA(2).fit(IRIS.X).partial_fit(IRIS.X)


def test_merging_changes_neither_part():
    first, second = PCA().partial_fit(IRIS.X[:40]), PCA().partial_fit(IRIS.X[40:])
    assert_allclose(PCA().merge(first).merge(second).components_, PCA().fit(IRIS.X).components_)
    assert (first.n_samples_, second.n_samples_) == (40, 110)


def test_pipeline_clone_search_and_pickle():
    pipeline = make_pipeline(PCA(scale=True), LogisticRegression())
    search = GridSearchCV(pipeline, {"pca__n_components": [1, 3]}).fit(IRIS.table, IRIS.labels)
    assert search.best_params_ == {"pca__n_components": 3}
    pca = search.best_estimator_[0]
    assert repr(clone(pca)) == "PCA(n_components=3, scale=True)"
    assert not hasattr(clone(pca), "components_")
    assert_allclose(pickle.loads(pickle.dumps(pca)).transform(IRIS.X), pca.transform(IRIS.X))


@pytest.mark.filterwarnings("ignore:Estimator PCA does not inherit", "ignore:Skipping check")
def test_scikit_learns_estimator_checks():
    results = check_estimator(PCA(), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert len(results) > 40
    # docs/reference.md gives the reason for each.
    assert failed.keys() == {"check_fit_score_takes_y", "check_dtype_object"}, failed

"""Each solution that its lesson's tests do not derive again, against an answer by another route."""

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import null_space, subspace_angles
from scipy.optimize import minimize_scalar
from sklearn.metrics import confusion_matrix

from pcalearn import PCA
from pcalearn.exercises import grade


def risk_by_component(S, weights):
    axes = np.linalg.svd(S)[2]
    parts = [(weights @ u * u) @ S @ (weights @ u * u) for u in axes]
    return np.array(parts) / (weights @ S @ weights)


def powered(centred, u, steps):
    grown = np.linalg.matrix_power(centred.T @ centred / np.linalg.norm(centred, 2) ** 2, steps) @ u
    return grown / np.linalg.norm(grown)


def off_the_axes(x, axes):
    rest = null_space(axes)
    return x @ rest @ rest.T


ANSWERS = {
    "last_feature": lambda X: [row[len(row) - 1] for row in X],
    "point_from": lambda basis, coordinates: basis @ coordinates,
    "shadow_point": lambda x, v: np.linalg.lstsq(v[:, None], x)[0] * v,
    "variance_towards": lambda S, v: v @ S @ v / (v @ v),
    "sideways_part": lambda S, u: off_the_axes(S @ u, u[None]),
    "variance_ceiling": lambda S, k: np.linalg.svd(S)[1][:k].sum(),
    "mend_variances": lambda X: PCA().fit(X).explained_variance_,
    "mend_distances": lambda X: np.abs(PCA(1).fit_transform(X)[:, 0]),
    "mend_share": lambda X: PCA().fit(X).explained_variance_ratio_[0],
    "mend_copy": lambda X, k: (pca := PCA(k)).inverse_transform(pca.fit_transform(X)),
    "gain_from_mixing": lambda X: PCA().fit(X).explained_variance_[0] / X.var(0, ddof=1).max(),
    "distance_off_map": lambda x, axes, mean: np.linalg.norm(off_the_axes(x - mean, axes)),
    "safest_mix": lambda S: minimize_scalar(lambda a: np.r_[a, 1 - a] @ S @ np.r_[a, 1 - a]).x,
    "shares_of_risk": risk_by_component,
    "hedge_against": off_the_axes,
    "held_out_scores": lambda train, test, k: PCA(k).fit(train).transform(test),
    "confusion_counts": lambda true, said, n: confusion_matrix(true, said, labels=range(n)),
    "t2_and_q": lambda centred, axes, variances: (
        np.diag(centred @ axes.T @ np.diag(1 / variances) @ axes @ centred.T),
        np.square(off_the_axes(centred, axes)).sum(axis=1),
    ),
    "power_iteration": powered,
    "counting_steps": lambda X: pd.DataFrame(X).diff()[1:].eq(1).mean(),
    "rows_won_back": lambda X: [
        len((table := pd.DataFrame(X)).drop(columns=j).dropna()) - len(table.dropna())
        for j in range(X.shape[1])
    ],
    "turn_without": lambda X, flagged: np.degrees(
        subspace_angles(*(PCA(1).fit(rows).components_.T for rows in (X, X[~flagged])))
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_by_another_route_is_accepted(name):
    ANSWERS[name].__name__ = name
    verdict = grade(ANSWERS[name])
    assert verdict.status == "correct", verdict.message

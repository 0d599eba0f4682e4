"""What lesson 06 draws. Its five points have S = [[5, 2], [2, 2]], with eigenvalues 6 and 1."""

import numpy as np
import pytest
from matplotlib.colors import same_color
from numpy.testing import assert_allclose

from pcalearn import plots, widgets
from pcalearn.exercises import grade

S = np.array([[5.0, 2], [2, 2]])


def height(x, y):
    return 5 * x**2 + 4 * x * y + 2 * y**2


def drawn(ax, color):
    lines = [line.get_xydata() for line in ax.lines if same_color(line.get_color(), color)]
    return [xy[~np.isnan(xy[:, 0])] for xy in lines]


def arrows(ax):
    return [np.array(patch._posA_posB) for patch in ax.patches]


@pytest.fixture(scope="module")
def live():
    return widgets.round_the_circle()


def test_contours_lie_at_their_heights_and_carry_their_numbers():
    ax = plots.landscape(S, [1, 6, 10])
    for wanted, contour, text in zip([1, 6, 10], drawn(ax, plots.DATA), ax.texts, strict=True):
        assert_allclose(height(*contour.T), wanted)
        assert height(*text.get_position()) == pytest.approx(float(text.get_text()))


def test_the_curve_is_the_variance_of_the_shadows():
    X = np.array([[2, 2], [4, 4], [5, 4], [6, 6], [8, 4]])
    degrees, variances = plots.height_on_circle(plots.figure()[1], S).lines[0].get_data()
    shadows = X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    assert_allclose(variances, shadows.var(axis=0, ddof=1))


def test_the_walkers_contour_is_level_and_the_arrow_points_uphill():
    ax = plots.tilted_field(plots.figure()[1], (3, 4), at=(1, 0))
    contour = next(line for line in ax.lines if same_color(line.get_color(), plots.FIRST))
    assert_allclose(np.array([contour.get_xy1(), contour.get_xy2()]) @ [3, 4], 3)
    assert_allclose(arrows(ax)[1], [[1, 0], [1.42, 0.56]])


def test_the_globes_dots_sit_on_the_contours_of_their_eigenvalues():
    ax = plots.direction_globe(plots.figure()[1], np.array([[7, 2, 0], [2, 6, 2], [0, 2, 5]]))
    dots = np.vstack([drawn(ax, color)[-1] for color in plots.AXES])
    axes = np.column_stack([dots, np.sqrt(1 - (dots**2).sum(axis=1))])
    assert_allclose(axes @ axes.T, np.eye(3), atol=1e-9)

    def coordinates(xy):
        return np.column_stack([xy, np.sqrt((1 - (xy**2).sum(axis=1)).clip(0))]) @ axes.T

    contours = ax.collections[1]
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        off_the_rim = path.vertices[np.hypot(*path.vertices.T) < 0.95]
        assert_allclose(coordinates(off_the_rim) ** 2 @ [9, 6, 3], level, atol=0.02)
    assert_allclose(coordinates(drawn(ax, plots.SECOND)[0])[:, 0], 0, atol=1e-6)


@pytest.mark.parametrize("angle", [0, 75, 200.5])
def test_the_widget_draws_u_su_the_contour_and_the_slope(live, angle):
    def variance(degrees):
        return height(np.cos(np.radians(degrees)), np.sin(np.radians(degrees)))

    live.set(angle=angle)
    left, right = live.figure.axes
    (_, u), (start, tip) = arrows(left)
    assert np.degrees(np.arctan2(u[1], u[0])) % 360 == pytest.approx(angle)
    assert_allclose(start, u)
    assert_allclose((tip - start) / 0.7, S @ u / np.linalg.norm(S @ u))
    assert_allclose(height(*drawn(left, plots.FIRST)[0].T), variance(angle))
    stroke, dot = drawn(right, plots.FIRST)
    assert_allclose(dot, [[angle, variance(angle)]])
    run, rise = stroke[1] - stroke[0]
    assert rise / run == pytest.approx((variance(angle + 1e-4) - variance(angle - 1e-4)) / 2e-4)


@pytest.mark.parametrize(
    ("angle", "words"),
    [(26.5, "peak"), (206.5, "peak"), (116.5, "trough"), (20, "larger"), (35, "smaller")],
)
def test_the_caption_says_where_you_are(live, angle, words):
    live.set(angle=angle)
    assert words in live.caption


def test_ties_and_flat_data_are_explained():
    assert "tie" in widgets.round_the_circle([[1, 0], [-1, 0], [0, 1], [0, -1]]).caption
    live = widgets.round_the_circle([[0, 0], [1, 1], [2, 2]])
    live.set(angle=135)
    assert "no spread" in live.caption


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (np.eye(3), "two columns"),
        ([[1, 2], [1, 2]], "all the same"),
        ([[1, np.nan], [2, 3]], "NaN"),
    ],
)
def test_unsuitable_data_is_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        widgets.round_the_circle(X)


def test_another_way_to_nudge_is_accepted():
    def gradient_by_nudging(A, u):
        return [((u + h) @ A @ (u + h) - u @ A @ u) / 1e-4 for h in 1e-4 * np.eye(len(u))]

    assert grade(gradient_by_nudging).status == "correct"

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcalearn import datasets, widgets


def test_the_dotted_route_takes_the_coordinates_to_the_point():
    live = widgets.basis()
    live.set(b1=(4, 2))
    routes = [line.get_xydata()[:2] for line in live.figure.axes[0].lines if line.get_ls() == ":"]
    assert_allclose(routes, [[(0, 0), (6, 3)], [(6, 3), (4, 5)]])
    assert "1.50 along b₁ and 2.00 along b₂" in live.caption
    live.set(b2=(-2, -1))
    assert live.caption.startswith("Not a basis")


def test_a_switch_is_rebuilt_whole_by_five_wavelets_and_not_by_five_cosines():
    live, switch = widgets.rebuild_signal(), datasets.signals()["switch"]
    live.set(kept=5, signal="switch", basis="wavelets")
    assert_allclose(live.figure.axes[0].lines[-1].get_ydata(), switch)
    live.set(basis="cosines")
    miss = np.linalg.norm(live.figure.axes[0].lines[-1].get_ydata() - switch)
    assert f"{miss / np.linalg.norm(switch):.1%}" == "23.7%"
    assert "23.7" in live.caption


@pytest.mark.parametrize("make", [datasets.cosine_basis, datasets.wavelet_basis])
def test_signal_bases_are_orthonormal(make):
    assert_allclose(make(16).T @ make(16), np.eye(16), atol=1e-12)

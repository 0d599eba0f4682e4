"""What must hold of every widget in the course. What each one draws is tested with its lesson."""

import inspect
import itertools
import re

import numpy as np
import pytest

from pcalearn import widgets
from pcalearn.course.notebooks import course_notebooks, read

MAKERS = {
    name: maker
    for name, maker in inspect.getmembers(widgets, inspect.isfunction)
    if maker.__annotations__.get("return") is widgets.Live
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=MAKERS)
def made(request):
    return MAKERS[request.param]()


@pytest.fixture
def live(made):
    made.density = 1
    made.reset()
    return made


def extremes(control):
    if isinstance(control, widgets.Choice):
        return control.options
    if isinstance(control, widgets.Slider):
        return [control.low, control.high, control.nearest((control.low + 2 * control.high) / 3)]
    # Every point at once on the origin or a corner makes them coincide, and vectors parallel.
    places = [(0, 0), *control.ax.viewLim.get_points()]
    one_moved = control.dragged(control.value, 0, control.ax.viewLim.get_points()[1] * [1, 0.5])
    return [*(np.broadcast_to(place, control.value.shape) for place in places), one_moved]


def test_extremes_give_a_picture_and_a_sentence_on_fixed_axes(live):
    limits = [ax.viewLim.bounds for ax in live.figure.axes]
    settings = list(itertools.product(*map(extremes, live.controls.values())))
    for index in np.random.default_rng(0).permutation(len(settings))[:48]:
        live.set(**dict(zip(live.controls, settings[index], strict=True)))
        assert not live.error, live.values
        assert live.caption
        assert not re.search(r"\b(nan|inf)\b|-0\.0+\b", live.caption), live.caption
        assert [ax.viewLim.bounds for ax in live.figure.axes] == limits


def test_every_control_changes_the_picture_and_reset_restores_it(live):
    start = live.canvas.encoded()
    for name, control in live.controls.items():
        pictures = set()
        for value in extremes(control):
            live.set(**{name: value})
            pictures.add(live.canvas.encoded())
        assert len(pictures) > 1, f"{name} does nothing"
        live.reset()
        assert live.canvas.encoded() == start


def test_it_is_described_and_can_move_without_a_kernel(live):
    assert len(live.alt.split()) >= 6
    assert live.tour or any(isinstance(c, widgets.Slider) for c in live.controls.values())


def test_the_playground_shows_every_widget():
    gallery = "\n".join(cell.source for cell in read(course_notebooks()[-1]).cells)
    assert set(re.findall(r"widgets\.([a-z]\w+)\(", gallery)) == {*MAKERS, "explore"}

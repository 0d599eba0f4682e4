"""Time a frame in Python (mathematics, drawing and JPEG) for every widget in the course.

Usage: python benchmarks/frames.py [WIDGET ...]

Each frame moves one control to a random setting. The figure is the slowest control's median.
"""

import inspect
import sys
from statistics import median
from time import perf_counter

import matplotlib
import numpy as np

from pcalearn import plots, widgets

rng = np.random.default_rng(0)


def random_setting(control):
    if isinstance(control, widgets.Choice):
        return control.options[rng.integers(len(control.options))]
    if isinstance(control, widgets.Slider):
        return control.nearest(rng.uniform(control.low, control.high))
    return control.dragged(control.value, 0, rng.uniform(*control.ax.viewLim.get_points()))


def frame_ms(live, density):
    live.density, medians = density, []
    for name, control in live.controls.items():
        live.reset()
        times = []
        for _ in range(21):
            setting, start = random_setting(control), perf_counter()
            live.set(**{name: setting})
            live.canvas.encoded()
            times.append(1e3 * (perf_counter() - start))
        medians.append(median(times))
    return max(medians)


def main(*names):
    matplotlib.use("agg")
    plots.use_style()
    print(f"{'':26}{'build':>8}{'2x':>8}{'1x':>8}  (ms)")
    for name, make in inspect.getmembers(widgets, inspect.isfunction):
        if make.__annotations__.get("return") is widgets.Live and name in (names or [name]):
            start, live = perf_counter(), make()
            built = 1e3 * (perf_counter() - start)
            print(f"{name:26}{built:8.0f}{frame_ms(live, 2):8.1f}{frame_ms(live, 1):8.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Time from input to new picture in a real JupyterLab, beside `interact` on the same scene.

Usage: python benchmarks/latency.py
"""

import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import chromium, run_all, started  # noqa: E402

MOVES = 40
SETUP = """\
from unittest.mock import patch
import ipywidgets
from matplotlib_inline.backend_inline import set_matplotlib_formats
from pcalearn import datasets, plots, widgets
from pcalearn.widgets import Live, shadows

plots.use_style()
set_matplotlib_formats({format!r})
X = datasets.cloud(300)

def one_panel(show):
    ax = plots.points(plots.plane(7, 4, ax=plots.figure(size=(7, 4.4))[1]), X)
    def draw(angle):
        u = plots.direction(angle)
        feet = (X @ u)[:, None] * u
        plots.points(plots.line(plots.segments(ax, X, feet), u), feet, plots.FIRST, 3)
    return show(ax.figure, draw, angle=widgets.Dial(ax, 20, radius=3))

def lesson_05(show):
    with patch.object(shadows, "Live", show):
        return widgets.projection()
"""
LIVE = "{scene}(Live)"
INTERACT = """\
@ipywidgets.interact(angle=(0, 180))
def redraw(angle=20):
    {scene}(lambda figure, draw, **controls: draw(angle))
    plots.show()"""
# Timed inside the page: from the event to the animation frame after the new image has loaded.
WATCH = """event => {
    window.delay = new Promise(done => {
        let start;
        const first = {capture: true, once: true};
        document.addEventListener(event, e => { start = e.timeStamp; }, first);
        document.addEventListener("load", () => requestAnimationFrame(
            () => done(performance.now() - start)), first);
    });
}"""


def median_delay(page, event, move):
    delays = []
    for step in range(MOVES + 5):
        page.wait_for_timeout(150)
        page.evaluate(WATCH, event)
        move(step)
        delays.append(page.evaluate("window.delay"))
    return median(delays[5:])


def measure(lab, browser, density, source, scene):
    setup = SETUP.format(format="retina" if density == 2 else "png")
    name = lab.write(f"scene{lab.opened}.ipynb", setup, source.format(scene=scene))
    page = lab.open(
        browser, name, device_scale_factor=density, viewport={"width": 1280, "height": 1200}
    )
    run_all(page)
    page.locator(".noUi-handle").focus()
    page.wait_for_timeout(1500)
    delays = [median_delay(page, "keydown", lambda _: page.keyboard.press("ArrowRight"))]
    if source is LIVE:
        handle = page.locator(".pcalearn-handle").first
        handle.hover()
        box = handle.bounding_box()
        page.mouse.down()
        delays += [
            median_delay(page, "pointermove", lambda i: page.mouse.move(box["x"] - 6 * i, box["y"]))
        ]
    page.close()
    return delays


def main():
    print("| Scene | Density | `interact` | Slider | Drag |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, started(Path(home)) as lab, chromium() as browser:
        for scene, density in product(["lesson_05", "one_panel"], [1, 2]):
            (theirs,) = measure(lab, browser, density, INTERACT, scene)
            ours = (
                f"{ms:.0f} ms, {theirs / ms:.1f}x"
                for ms in measure(lab, browser, density, LIVE, scene)
            )
            print(f"| {scene} | {density}x | {theirs:.0f} ms |", " | ".join(ours), "|", flush=True)


if __name__ == "__main__":
    main()

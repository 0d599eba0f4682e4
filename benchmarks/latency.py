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

ROUNDS, MOVES = 4, 10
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


def delays(page, event, move):
    for step in range(MOVES + 2):
        page.wait_for_timeout(150)
        page.evaluate(WATCH, event)
        move(step)
        delay = page.evaluate("window.delay")
        if step >= 2:
            yield delay


def by_slider(page, output):
    output.scroll_into_view_if_needed()
    output.locator(".noUi-handle").focus()
    return delays(page, "keydown", lambda _: page.keyboard.press("ArrowRight"))


def by_drag(page, output):
    handle = output.locator(".pcalearn-handle").first
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    yield from delays(page, "pointermove", lambda i: page.mouse.move(box["x"] - 6 * i, box["y"]))
    page.mouse.up()
    output.get_by_role("button", name="Reset").click()


def measure(lab, browser, scene, density):
    """Median delays of `interact`, a slider and a drag, which take turns so that drift hits all."""
    setup = SETUP.format(format="retina" if density == 2 else "png")
    cells = (source.format(scene=scene) for source in (INTERACT, LIVE))
    name = lab.write(f"scene{lab.opened}.ipynb", setup, *cells)
    page = lab.open(browser, name, device_scale_factor=density)
    run_all(page)
    theirs, ours = (page.locator(".jp-Cell-outputArea").nth(i) for i in (1, 2))
    ways = {(by_slider, theirs): [], (by_slider, ours): [], (by_drag, ours): []}
    for _ in range(ROUNDS):
        for (way, output), times in ways.items():
            times += way(page, output)
    page.close()
    return [median(times) for times in ways.values()]


def main():
    print("| Scene | Density | `interact` | Slider | Drag |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, started(Path(home)) as lab, chromium() as browser:
        for scene, density in product(["lesson_05", "one_panel"], [1, 2]):
            theirs, *mine = measure(lab, browser, scene, density)
            ours = (f"{ms:.0f} ms, {theirs / ms:.1f}x" for ms in mine)
            print(f"| {scene} | {density}x | {theirs:.0f} ms |", " | ".join(ours), "|", flush=True)


if __name__ == "__main__":
    main()

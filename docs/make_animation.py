"""Record the README's animation by dragging a real widget in JupyterLab.

Usage: python docs/make_animation.py
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import chromium, run_all, started  # noqa: E402

CELL = "from pcalearn import plots, widgets\nplots.use_style()\nwidgets.projection()"


def main():
    with tempfile.TemporaryDirectory() as home, started(Path(home)) as lab, chromium() as browser:
        page = lab.open(browser, lab.write("animation.ipynb", CELL))
        run_all(page)
        handles = page.locator(".pcalearn-handle")
        handles.first.hover()
        boxes = [handle.bounding_box() for handle in handles.all()]
        ends = [complex(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
        centre, frames = np.mean(ends), []
        page.mouse.down()
        for turn in np.linspace(0, np.pi, 45, endpoint=False):
            hand = centre + (ends[0] - centre) * np.exp(-1j * turn)
            page.mouse.move(hand.real, hand.imag)
            page.wait_for_timeout(200)
            frames.append(Image.open(BytesIO(page.locator(".pcalearn-live").screenshot())))
    palette = frames[0].convert("RGB").quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (
        f.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE) for f in frames
    )
    path = Path(__file__).with_name("projection.gif")
    first.save(path, save_all=True, append_images=rest, duration=110, loop=0)


if __name__ == "__main__":
    main()

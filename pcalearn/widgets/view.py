"""A live picture on screen: ipywidgets controls above an image that reports drags."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import numpy as np
import traitlets
from IPython.core.getipython import get_ipython

from .controls import Choice, Dial, Points, Slider

if TYPE_CHECKING:
    from .engine import Live

# For each notebook cell: the run that last showed something, and how to close what it showed.
_shown: dict[str, tuple[str, list[Callable[[], None]]]] = {}


class Picture(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("picture.js").read_text("utf-8")
    _css = Path(__file__).with_name("picture.css").read_text("utf-8")
    setup = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)


class View:
    """Carries the reader's moves to a `Live`, and its frames back."""

    def __init__(self, live: "Live") -> None:
        self.live, self.frames_sent, self.last_step = live, 0, False
        sliders = {name: c for name, c in live.controls.items() if isinstance(c, Slider)}
        self.played = next(((name, c) for name, c in sliders.items() if c.play), None)
        self.inputs = {
            name: _input_for(control, control.label or name.replace("_", " "))
            for name, control in live.controls.items()
            if not isinstance(control, Points)
        }
        setup = {"alt": live.alt, "width": live.canvas.width, "height": live.canvas.height}
        if self.played:
            slider = self.played[1]
            setup["playSteps"] = round((slider.high - slider.low) / slider.step)
        self.picture = Picture(setup=setup)
        self.show()
        self.picture.on_msg(self._on_message)
        for name, widget in self.inputs.items():
            widget.observe(partial(self._on_input, name), "value")
        live.watchers.append(self.show)
        row = ipywidgets.Box(list(self.inputs.values()), layout={"flex_flow": "row wrap"})
        self.box = ipywidgets.VBox([row, self.picture])
        close_when_cell_reruns(self.close)

    def show(self) -> None:
        live, values = self.live, self.live.values
        handles = []
        for name, control in live.controls.items():
            if isinstance(control, Points | Dial):
                pixels = control.ax.transData.transform(control.handles(values[name]))
                for index, (x, y) in enumerate((pixels / live.figure.bbox.size).clip(0, 1)):
                    label = f"{control.label or name} {index + 1 if len(pixels) > 1 else ''}"
                    handles.append({"name": name, "index": index, "x": x, "y": y, "label": label})
        self.frames_sent += 1
        self.picture.frame = {
            "serial": self.frames_sent,  # so that even an identical frame answers its message
            "jpeg": live.canvas.encoded(),
            "caption": live.caption,
            "error": live.error,
            "handles": handles,
            "atEnd": self.last_step,  # only in answer to Play, or a late frame would stop a new run
        }
        for name, widget in self.inputs.items():  # after the frame, which is what the eye waits for
            widget.value = values[name]

    def close(self) -> None:
        self.live.watchers.remove(self.show)
        close_tree(self.box)

    def _on_input(self, name: str, change: Any) -> None:
        if change.new != self.live.values[name]:
            self.live.set(**{name: change.new})

    def _on_message(self, _: Picture, message: dict[str, Any], buffers: Any) -> None:
        live, kind = self.live, message["kind"]
        if kind == "reset":
            live.reset()
        elif kind == "size":
            live.density = float(np.clip(message["pixels"] / live.canvas.width, 1, 2))
            live.set()
        elif kind == "play" and self.played:
            name, slider = self.played
            value = live.values[name]
            onward = min(value + message["steps"] * slider.step, slider.high)
            last_stop = slider.high if onward == slider.high else slider.nearest(onward)
            self.last_step = value < slider.high == last_stop
            live.set(**{name: slider.low if value >= slider.high else last_stop})
            self.last_step = False
        else:
            name, index, place = (
                message["name"],
                message["index"],
                np.r_[message["x"], message["y"]],
            )
            control: Any = live.controls[name]
            if kind == "drag":
                to = control.ax.transData.inverted().transform(place * live.figure.bbox.size)
                live.set(**{name: control.dragged(live.values[name], index, to)})
            else:
                live.set(**{name: control.nudged(live.values[name], index, place)})


def _input_for(control: Slider | Choice, label: str) -> Any:
    shared = {
        "value": control.value,
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": "auto", "max_width": "98%", "margin": "2px 14px 2px 0"},
    }
    if isinstance(control, Choice):
        if all(isinstance(option, bool) for option in control.options):
            return ipywidgets.Checkbox(indent=False, **shared)
        return ipywidgets.Dropdown(options=control.options, **shared)
    shared["layout"] |= {"width": "380px"}
    kind = ipywidgets.IntSlider if control.whole else ipywidgets.FloatSlider
    digits = len(np.format_float_positional(control.step, trim="-").partition(".")[2])
    limits = {"min": control.low, "max": control.high, "step": control.step}
    return kind(readout_format=f".{min(digits, 6)}f", **limits, **shared)


def bundle(widget: Any, png: bytes, width: int, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """One output that carries a widget, and a picture of it for wherever there is no kernel."""
    data = {"text/plain": text, "image/png": b64encode(png).decode()}
    return widget._repr_mimebundle_() | data, {"image/png": {"width": width}}


def close_when_cell_reruns(close: Callable[[], None]) -> None:
    """ipywidgets keeps every widget alive until it is closed, and with it the whole figure."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell:
        run, closers = _shown.get(cell, ("", []))
        while closers and run != request["header"]["msg_id"]:
            closers.pop()()
        _shown[cell] = request["header"]["msg_id"], [*closers, close]


def close_tree(widget: Any) -> None:
    """Close a widget with its children, and the layout and style widgets of each."""
    for child in getattr(widget, "children", ()):
        close_tree(child)
    for part in (widget.layout, getattr(widget, "style", None), widget):
        if part is not None:
            part.close()

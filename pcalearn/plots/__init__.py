"""Arrays in, matplotlib Axes out, in one visual style."""

# ruff: noqa: F401, F403
from .bases import *
from .decisions import *
from .derivation import *
from .fits import biplot, correlation_circle, groups, scores, scree
from .geometry import arrow, circle, direction, ellipse, grid, label, line, plane, points, segments
from .maps import *
from .matrices import heatmap
from .pixels import *
from .reading import *
from .space import *
from .spread import *
from .style import (
    AXES,
    DATA,
    ERROR,
    FAINT,
    FIRST,
    GROUPS,
    INK,
    NEGATIVE,
    POSITIVE,
    SECOND,
    SIGNED,
    THIRD,
    figure,
    show,
    use_style,
    verbatim,
)

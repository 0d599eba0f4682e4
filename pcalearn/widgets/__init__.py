"""Live pictures: the engine, and the widgets of the course."""

# ruff: noqa: F401, F403
from .at_scale import *
from .bases import *
from .change_of_view import *
from .compression import *
from .controls import Choice, Dial, Points, Slider
from .covariance import *
from .eigendecomposition import *
from .engine import Live
from .explorer import *
from .failures import *
from .hedging import *
from .how_many import *
from .iris import *
from .lagrange import *
from .learning import *
from .projection import *
from .scaling import *
from .stages import *

"""The explorer's work without its controls: from a table to a PCA, its account and its files."""

from . import files, views, words
from .columns import Table
from .fitted import Fitted
from .views import VIEWS

__all__ = ["VIEWS", "Analysis", "Table"]


class Analysis(Fitted):
    """A `Fitted` table that can describe, draw and save itself."""

    account, code, report = property(words.account), property(words.code), words.report
    draw, png = views.draw, views.png
    save = files.save

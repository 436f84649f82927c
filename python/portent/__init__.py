"""Finds "whenever this happens, that follows" in dated headlines, and says whether luck explains it.

>>> study = portent.run("headlines.csv", "study")
>>> study.top(10)
>>> study.explain("Argo|win|", "Politician|resign|")
"""

from ._arguments import SkippedRows
from ._core import Error, UsageError, version
from ._episode import Episode
from ._jobs import Count, extract, mine, run
from ._study import Study

__all__ = ["Count", "Episode", "Error", "SkippedRows", "Study", "UsageError", "extract", "mine", "run"]
__version__ = version

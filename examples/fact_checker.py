"""One claim: its hits, its misses, the odds, and a picture.

fact_checker.py HEADLINES [FIRST_EVENT SECOND_EVENT]
"""

import sys
from pathlib import Path

import portent

first, second = sys.argv[2:4] or ["Tamsin Okorovale|scores|", "Artist|dies|"]
claim = portent.run(sys.argv[1], "study").explain(first, second)
print(claim)
print("Hits:", ", ".join(hit["antecedent_time"] for hit in claim.hit_times) or "none")
print("Misses:", ", ".join(miss["antecedent_time"] for miss in claim.misses) or "none")
Path("claim.svg").write_text(claim.timeline(), encoding="utf-8")

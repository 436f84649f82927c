"""Fit one of the networks of cues to its labels, and say how it does on events that it has not learnt from.

fit.py reports|pairs|happenings BUILD_FOLDER STUDIES data/happenings [--quick]

STUDIES holds a study for each archive that the labels name. Each network depends on the reader and on those named
before it, so fit them in order, and build again after each.
"""

import random
import sys
from pathlib import Path

import numpy as np
from cue_net import Recipe, fit, held_out_chances
from labels import composed_cases, labelled_cases, taught_cases

RECIPES = {
    "reports": Recipe(epochs=4, dropout=0.25),
    "pairs": Recipe(slots=1 << 16, epochs=12, dropout=0.25),
    "happenings": Recipe(slots=1 << 14, fewest_groups=5, common=10**6, epochs=20, dropout=0.1, decay=0.5),
}
# The plain cases are few, and must not drown.
COMPOSED_WEIGHT = 5


def main() -> None:
    kind, (build, studies, output) = sys.argv[1], map(Path, sys.argv[2:5])
    random.seed(1)
    cases = labelled_cases(kind, build, studies)
    unlabelled = (
        COMPOSED_WEIGHT * composed_cases(kind, build, studies) + taught_cases(build, studies)
        if kind == "reports"
        else []
    )
    print(f"{kind}: {len(cases)} cases of {len({case.group for case in cases})} events, and {len(unlabelled)} more")
    if "--quick" not in sys.argv:
        truth = np.array([case.outcome == 1 for case in cases])
        said = held_out_chances(cases + unlabelled, RECIPES[kind])[: len(cases), 1] >= 0.5
        print(f"held out: precision {truth[said].mean():.3f}, recall {said[truth].mean():.3f}")
    (output / f"{kind}.bin").write_bytes(fit(cases + unlabelled, RECIPES[kind]).file())


if __name__ == "__main__":
    main()

"""Fit one of the two networks to its labels, and say how it does on events that it has not learnt from.

fit.py reports|pairs BUILD_FOLDER STUDIES data/happenings [--quick]

STUDIES holds a study for each archive that the labels name. The cues of pairs use the network for reports, so fit that
one first, and build again.
"""

import sys
from pathlib import Path

import numpy as np
from cue_net import Recipe, fit, held_out_chances
from labels import composed_cases, labelled_cases

RECIPES = {"reports": Recipe(), "pairs": Recipe(slots=1 << 16, epochs=12, dropout=0.25)}


def main() -> None:
    kind, (build, studies, output) = sys.argv[1], map(Path, sys.argv[2:5])
    cases = labelled_cases(kind, build, studies)
    composed = composed_cases(kind, build, studies) if kind == "reports" else []
    print(f"{kind}: {len(cases)} cases of {len({case.group for case in cases})} events, and {len(composed)} composed")
    if "--quick" not in sys.argv:
        truth = np.array([case.outcome == 1 for case in cases])
        said = held_out_chances(cases + composed, RECIPES[kind])[: len(cases), 1] >= 0.5
        print(f"held out: precision {truth[said].mean():.3f}, recall {said[truth].mean():.3f}")
    (output / f"{kind}.bin").write_bytes(fit(cases + composed, RECIPES[kind]).file())


if __name__ == "__main__":
    main()

"""The luck test on simulated archives, and on real events whose links have been broken."""

import numpy as np
import pandas as pd
import portent
from measure import BUILD, REUTERS, WORK, once, study_of

ARCHIVES = 10


def simulated() -> None:
    print("\n" + once([BUILD / "luck_trials"]).output)


def shifted_news() -> None:
    real = pd.read_parquet(study_of(REUTERS) / "occurrences.parquet")
    day = real.tick - real.tick.min()
    weeks = (day.max() + 1) // 7
    found = []
    for seed in range(ARCHIVES):
        shifts = 7 * np.random.default_rng(seed).integers(0, weeks, real.event.max() + 1)
        events = pd.DataFrame({"time": (day + shifts[real.event]) % (7 * weeks), "event": real.event})[day < 7 * weeks]
        found.append(portent.run(events, WORK / "shifted").manifest["counts"]["beat_luck"])
    print(f"\nDiscoveries among Reuters events, each shifted by its own number of weeks: {found}")

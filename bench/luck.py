"""The luck test on simulated archives, and on real events whose links have been broken."""

import tempfile

import numpy as np
import pandas as pd
import portent
from measure import BUILD, REUTERS, TIMES, WORK, once, study_of

ARCHIVES = 10
SAMPLED_EVENTS = 1500
PLANTED = 20
PLANTED_ARCHIVES = 3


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


def years_apart(real: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """A sample of events, each moved by its own number of years, to the nearest weekday, and wrapped round."""
    sample = real[real.event.isin(random.choice(real.event.max() + 1, SAMPLED_EVENTS, replace=False))]
    day = (sample.tick - real.tick.min()).to_numpy()
    years = int((day.max() + 1) / 365.25)
    steps = random.integers(0, years, real.event.max() + 1)[sample.event]
    steps[day + steps * 365.25 >= years * 365.25] -= years
    ticks = real.tick.min() + day + 7 * np.round(steps * 365.25 / 7).astype(int)
    return pd.DataFrame({"tick": ticks, "event": "e" + sample.event.astype(str)})[day < years * 365.25]


def planted_links(ticks: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    """As in the simulations: 30 antecedents, followed four times in five within three days."""
    rows = []
    for link in range(PLANTED):
        starts = random.choice(ticks, 30)
        ends = (starts + random.integers(1, 4, 30))[random.random(30) < 0.8]
        rows += [(tick, f"a{link}") for tick in starts]
        rows += [(tick, f"b{link}") for tick in [*ends, *random.choice(ticks, random.integers(0, 200))]]
    return pd.DataFrame(rows, columns=["tick", "event"])


def links_among(events: pd.DataFrame) -> list[tuple[str, str]]:
    table = pd.DataFrame({"time": pd.to_datetime(events.tick, unit="D"), "event": events.event})
    with tempfile.TemporaryDirectory() as folder:
        rows = portent.run(table, f"{folder}/study").top(by="link").to_pylist()
    return [(row["antecedent"], row["consequent"]) for row in rows]


def moved_by_years() -> None:
    real = pd.read_parquet(study_of(TIMES) / "occurrences.parquet")
    alarms = found = 0
    for seed in range(ARCHIVES):
        random = np.random.default_rng(seed)
        events = years_apart(real, random)
        alarms += bool(links_among(events))
        if seed < PLANTED_ARCHIVES:
            links = links_among(pd.concat([events, planted_links(events.tick.to_numpy(), random)]))
            found += sum((f"a{link}", f"b{link}") in links for link in range(PLANTED))
    print(f"\nEvents of the Times, each moved by whole years: a finding in {alarms} of {ARCHIVES} archives.")
    print(f"Planted among them: {found} of {PLANTED * PLANTED_ARCHIVES} found.")

"""The miner against SQL, against its own baselines, and at scale."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pyarrow as pa
import pyarrow.csv
from measure import BUILD, DATA, PEERS, PORTENT, REUTERS, ROOT, WIRE, WORK, duration, header, once, row, study_of, timed

SEQUENCES = DATA / "sequences"
ALGORITHMS = {"auto": ("Row kernel", "#c4461c"), "meelo": ("MEELO", "#2b6cb0"), "minepi+": ("MINEPI+", "#777777")}
# The paper's ranges. Fewer points keep MINEPI+ on Retail within minutes.
SWEEPS = {
    "min_sup (interval 7)": {min_sup: f"{min_sup}:7" for min_sup in (3, 5, 7, 10)},
    "interval (min_sup 3)": {interval: f"3:{interval}" for interval in (2, 5, 10, 15)},
}


def against_sql() -> None:
    header("Events", "`min_sup`, interval", "Output", "SQL", "Portent", "Ratio")
    settings = [("icews14.csv", 2, 15), ("retail.dat", 20, 5), ("retail.dat", 440, 5), ("chess.dat", 30, 5)]
    for name, min_sup, interval in settings:
        for output in ([], [WORK / "episodes.csv"]):
            sql = timed(sys.executable, PEERS / "sql_miner.py", SEQUENCES / name, min_sup, interval, *output)
            thresholds = "--min-sup", min_sup, "--max-interval", interval
            ours = timed(
                PORTENT, "mine", SEQUENCES / name, *thresholds, "--count", *(["-o", *output] if output else [])
            )
            assert ours.output.split() == sql.output.split()[:2]
            ratio = f"{sql.seconds / ours.seconds:.0f}×"
            row(
                name,
                f"{min_sup}, {interval}",
                "CSV" if output else "count",
                duration(sql.seconds),
                duration(ours.seconds),
                ratio,
            )
    (WORK / "episodes.csv").unlink()


def kernel_times(events: Path, algorithm: str, settings: list[str]) -> list[float]:
    lines = once([BUILD / "kernel_times", events, algorithm, *settings]).output.split()
    return [float(line.split(",")[-1]) for line in lines]


def sweeps() -> None:
    inputs = {
        "Reuters, with super events": study_of(REUTERS) / "occurrences.parquet",
        "Retail": SEQUENCES / "retail.dat",
        "Chess": SEQUENCES / "chess.dat",
    }
    figure, axes = plt.subplots(2, 3, figsize=(10, 5.4), sharey=True, layout="constrained")

    for column, (name, events) in zip(axes.T, inputs.items(), strict=True):
        for axis, (label, settings) in zip(column, SWEEPS.items(), strict=True):
            for algorithm, (title, colour) in ALGORITHMS.items():
                times = kernel_times(events, algorithm, list(settings.values()))
                axis.plot(list(settings), times, "o-", color=colour, label=title, markersize=4)
            axis.set(xlabel=label, yscale="log", xticks=list(settings))
            axis.spines[["top", "right"]].set_visible(False)
            axis.grid(axis="y", color="#eeeeee")
        column[0].set_title(name)
    for axis in axes[:, 0]:
        axis.set_ylabel("seconds")
    axes[0, 2].legend(frameon=False)
    (ROOT / "docs/images").mkdir(exist_ok=True)
    figure.savefig(ROOT / "docs/images/sweeps.png", dpi=100)


def against_meelo() -> None:
    header("News, with super events", "Row kernel", "MEELO", "Ratio")
    for archive in (REUTERS, SEQUENCES / "icews14.csv", WIRE):
        events = study_of(archive) / "occurrences.parquet"
        kernel, meelo = (kernel_times(events, algorithm, ["3:7"])[0] for algorithm in ("auto", "meelo"))
        row(archive.name, f"{1000 * kernel:.1f} ms", duration(meelo), f"{meelo / kernel:.0f}×")


def at_scale() -> None:
    header("Occurrences", "Events and ticks", "Frequencies", "Episodes (`min_sup` 20)", "Time", "Memory")
    for size, name, skew in [(2_000_000, "Zipf", 1), (20_000_000, "Zipf", 1), (20_000_000, "equal", 0)]:
        random, kinds = np.random.default_rng(1), size // 200
        weights = (np.arange(kinds) + 10.0) ** -skew
        events = random.choice(kinds, size, p=weights / weights.sum())
        pyarrow.csv.write_csv(pa.table({"time": random.integers(0, kinds, size), "event": events}), WORK / "large.csv")
        del events
        result = once([PORTENT, "mine", WORK / "large.csv", "--min-sup", 20, "--count"])
        episodes = f"{int(result.output.split()[0]):,}"
        row(f"{size:,}", f"{kinds:,}", name, episodes, duration(result.seconds), f"{result.megabytes:,.0f} MB")
    (WORK / "large.csv").unlink()

"""Prints the tables of docs/performance.md, happenings.md, luck.md and watching.md, and draws their plot.

run.py [PART...]
"""

import importlib
import sys

from measure import DATA, WORK

PARTS = {
    "sql": "mining.against_sql",
    "meelo": "mining.against_meelo",
    "sweeps": "mining.sweeps",
    "scale": "mining.at_scale",
    "spacy": "product.against_spacy",
    "record": "record.against_the_record",
    "commands": "product.every_command",
    "cluster": "cluster.workers",
    "daily": "daily.add_and_watch",
    "backtest": "daily.backtest",
    "luck": "luck.simulated",
    "shifted": "luck.shifted_news",
    "years": "luck.moved_by_years",
}


def main(names: list[str]) -> None:
    if unknown := set(names) - PARTS.keys():
        sys.exit(f"{unknown.pop()} is no benchmark. Choose from: {', '.join(PARTS)}")
    if not (DATA / "news").is_dir():
        print("Skipped: set PORTENT_DATA to the folder of real data (see docs/credits.md).")
        return
    WORK.mkdir(exist_ok=True)
    for name in names or PARTS:
        module, function = PARTS[name].split(".")
        getattr(importlib.import_module(module), function)()


if __name__ == "__main__":
    main(sys.argv[1:])

"""Exact minimal occurrences on the paper's own example, by all three algorithms."""

import portent
import pyarrow as pa

SEQUENCE = {1: "AB", 2: "B", 4: "C", 5: "AD", 6: "AB", 7: "BC", 8: "C", 9: "DE", 10: "DF", 11: "A", 12: "B", 13: "BC"}

events = pa.Table.from_pylist([{"time": time, "event": event} for time, names in SEQUENCE.items() for event in names])
for algorithm in ("auto", "meelo", "minepi+"):
    print(algorithm, portent.mine(events, min_sup=2, max_interval=3, algorithm=algorithm, count=True))

occurrences = portent.mine(events, min_sup=2, max_interval=3, occurrences=True)
assert isinstance(occurrences, pa.Table)
for row in occurrences.to_pylist():
    print("{antecedent} → {consequent} in [{antecedent_time}, {consequent_time}]".format(**row))

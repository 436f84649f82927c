"""What tends to precede a fall in a price? Without a file of prices, a random walk stands in, which nothing precedes.

analyst.py HEADLINES [PRICES]
"""

import sys

import numpy as np
import pandas as pd
import portent

events = portent.extract(sys.argv[1])
assert events is not None
prices = sys.argv[2] if len(sys.argv) > 2 else "random-walk.csv"
if len(sys.argv) == 2:
    times = events["time"].to_pandas()
    days = pd.bdate_range(times.min(), times.max())
    walk = 100 * np.exp(np.random.default_rng(1).normal(0, 0.01, len(days)).cumsum())
    pd.DataFrame({"date": days.date, "close": walk}).to_csv(prices, index=False)

study = portent.run(events, "study", series={"Index": prices}, max_interval=3)
leads = study.top(10, consequent="Index|fall|", by="significance").to_pandas()
print(leads[["antecedent", "hits", "trials", "expected", "p_value", "q_value"]].to_string(index=False))

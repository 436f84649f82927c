"""Prints how well the second grades agree with the first."""

from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent


def main() -> None:
    first, second = (pd.read_csv(HERE / name) for name in ("grades.csv", "second_grades.csv"))
    both = first.merge(second, on=["study", "antecedent", "consequent"])
    gap = (both.grade_x - both.grade_y).abs()
    by_chance = both[["grade_x"]].merge(both[["grade_y"]], how="cross")
    kappa = 1 - (gap**2).mean() / ((by_chance.grade_x - by_chance.grade_y) ** 2).mean()
    print(f"{len(both)} episodes: {(gap == 0).mean():.1%} the same, {(gap <= 1).mean():.1%} within one")
    print(f"quadratic-weighted kappa {kappa:.2f}")


if __name__ == "__main__":
    main()

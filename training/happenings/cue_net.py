"""Fits the network of src/happenings/cue_net.hpp, and writes its file."""

import struct
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

WIDTH = 32
OUTCOMES = 2
STEP = 1 / 1024
BATCH = 128
MOST_CUES = 65_535

Floats = NDArray[np.floating[Any]]


@dataclass
class Case:
    group: str  # Cases of one group are held out together.
    cues: list[int]
    outcome: int  # 0 is neither.
    taught: list[float] | None = None  # A teacher's chances of the other outcomes, in place of a label.

    def chances(self) -> list[float]:
        others = self.taught or [float(self.outcome == i + 1) for i in range(OUTCOMES)]
        return [1 - sum(others), *others]


@dataclass
class Recipe:
    slots: int = 1 << 19
    fewest_groups: int = 2  # A cue is learnt only if so many groups have it, or if it is common in one.
    common: int = 6
    epochs: int = 6
    rate: float = 0.002
    dropout: float = 0.4
    decay: float = 0.2


@dataclass
class Net:
    slots: int
    rows_of_cues: dict[int, int]
    rows: Floats
    bias: Floats
    output: Floats

    def inputs(self, cases: list[Case]) -> csr_matrix:
        lists = [[self.rows_of_cues[cue] for cue in case.cues if cue in self.rows_of_cues] for case in cases]
        columns = np.array([row for own in lists for row in own], np.int32)
        starts = np.cumsum([0, *map(len, lists)])
        return csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(cases), len(self.rows)))

    def forward(self, inputs: csr_matrix) -> tuple[Floats, Floats]:
        """The rectified units, and the chances of neither outcome and of each."""
        units = inputs @ self.rows + self.bias
        hidden = np.maximum(units[:, OUTCOMES:], 0)
        odds = np.exp(np.pad(units[:, :OUTCOMES] + hidden @ self.output, ((0, 0), (1, 0))).clip(max=30))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def chances(self, cases: list[Case]) -> Floats:
        return self.forward(self.inputs(cases))[1]

    def file(self) -> bytes:
        table = np.zeros(self.slots, "<u4")
        for cue, row in self.rows_of_cues.items():
            table[cue % self.slots] = cue & 0xFFFF0000 | row
        floats = np.vstack([self.bias, np.pad(self.output.T, ((0, 0), (OUTCOMES, 0)))]).astype("<f4")
        rows = np.round(self.rows / STEP).astype("<i2")
        header = struct.pack("<If", self.slots, STEP) + floats.tobytes()
        return header + bytes(-len(header) % 64) + table.tobytes() + rows.tobytes()


def fit(cases: list[Case], recipe: Recipe) -> Net:
    """Adam on the rows that a batch touches, with cues dropped at random. The result is the mean of the late epochs."""
    counts = Counter(cue for case in cases for cue in set(case.cues))
    groups = Counter(cue for cue, _ in {(cue, case.group) for case in cases for cue in case.cues})
    # Of the cues that share a slot, the commonest gets it.
    worthy = [cue for cue in counts if groups[cue] >= recipe.fewest_groups or counts[cue] >= recipe.common]
    holders = {cue % recipe.slots: cue for cue in sorted(worthy, key=lambda cue: (counts[cue], cue))}
    learnt = sorted(holders.values(), key=lambda cue: (-counts[cue], cue))[:MOST_CUES]
    random = np.random.default_rng(1)
    net = Net(
        recipe.slots,
        {cue: row + 1 for row, cue in enumerate(learnt)},
        random.normal(0, 0.01, (len(learnt) + 1, WIDTH)).astype(np.float32),
        np.zeros(WIDTH, np.float32),
        random.normal(0, 0.15, (WIDTH - OUTCOMES, OUTCOMES)).astype(np.float32),
    )
    net.rows[0] = 0
    inputs, targets = net.inputs(cases), np.array([case.chances() for case in cases], np.float32)
    weights = [net.rows, net.bias, net.output]
    squares = [np.full_like(own, 1e-5) for own in weights]
    sums = [np.zeros_like(own) for own in weights]
    late = recipe.epochs // 2
    for epoch in range(recipe.epochs):
        for batch in np.array_split(random.permutation(len(cases)), len(cases) // BATCH + 1):
            seen = inputs[batch]
            seen.data = (random.random(seen.nnz) >= recipe.dropout).astype(np.float32) / (1 - recipe.dropout)
            hidden, chances = net.forward(seen)
            error = (chances - targets[batch])[:, 1:] / len(batch)
            units = np.hstack([error, error @ net.output.T * (hidden > 0)])
            touched, columns = np.unique(seen.indices, return_inverse=True)
            narrow = csr_matrix((seen.data, columns, seen.indptr), (len(batch), len(touched)))
            steps: list[tuple[Any, Floats]] = [
                (touched, narrow.T @ units),
                (..., units.sum(axis=0)),
                (..., hidden.T @ error),
            ]
            for own, square, (part, gradient) in zip(weights, squares, steps, strict=True):
                square[part] = 0.98 * square[part] + 0.02 * gradient**2
                own[part] -= recipe.rate * (gradient / (np.sqrt(square[part]) + 1e-6) + recipe.decay * own[part])
        if epoch >= late:
            for total, own in zip(sums, weights, strict=True):
                total += own / (recipe.epochs - late)
    return Net(net.slots, net.rows_of_cues, *sums)


def held_out_chances(cases: list[Case], recipe: Recipe, folds: int = 4) -> Floats:
    fold_of = {group: i % folds for i, group in enumerate(sorted({case.group for case in cases}))}
    chances = np.zeros((len(cases), OUTCOMES + 1), np.float32)
    for fold in range(folds):
        held = [i for i, case in enumerate(cases) if fold_of[case.group] == fold]
        net = fit([case for case in cases if fold_of[case.group] != fold], recipe)
        chances[held] = net.chances([cases[i] for i in held])
    return chances

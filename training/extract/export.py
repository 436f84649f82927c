"""Writes a trained tagger in the layout of `Weights` in src/extract/weights.hpp."""

from pathlib import Path

import numpy as np
import torch
from model import Tagger
from torch import Tensor, nn
from vocabulary import Vocabulary

from examples import LABELS

VERSION, WORD_SLOTS, ONE, EMBEDDING_ONE = 1, 1 << 17, 2048, 32


def fixed(values: Tensor, one: int, kind: str) -> bytes:
    limit = np.iinfo(np.dtype(kind)).max
    return (values * one).round().clamp(-limit, limit).numpy().astype(kind).tobytes()


def floats(values: Tensor) -> bytes:
    return values.numpy().astype("<f4").tobytes()


def matrix(weight: Tensor) -> bytes:
    return fixed(weight.reshape(len(weight), -1, 2).transpose(0, 1), ONE, "<i2")


def layer(lstm: nn.LSTM) -> bytes:
    parts = []
    for direction in ("l0", "l0_reverse"):
        get = {name.removesuffix(direction): value for name, value in lstm.named_parameters()}
        parts += [matrix(get["weight_ih_"]), matrix(get["weight_hh_"]), floats(get["bias_ih_"] + get["bias_hh_"])]
    return b"".join(parts)


def hash_table(hashes: np.ndarray) -> bytes:
    keys, rows = np.zeros(WORD_SLOTS, "<u4"), np.zeros(WORD_SLOTS, "<u2")
    for row, key in enumerate(hashes[1:], start=1):
        slot = key % WORD_SLOTS
        while keys[slot]:
            slot = (slot + 1) % WORD_SLOTS
        keys[slot], rows[slot] = key, row
    return keys.tobytes() + rows.tobytes()


def outputs(labels: Tensor, sides: Tensor) -> Tensor:
    """The rows of `Scores`, where a yes-or-no label has one log-odds and not two."""
    tag, name, starts, mode, passive, clause, *_ = labels.split(list(LABELS.values()))
    unused = torch.zeros_like(labels[:3])
    return torch.cat([tag, name, starts.diff(dim=0), mode, passive.diff(dim=0), clause.diff(dim=0), unused, sides])


@torch.no_grad()
def export(tagger: Tagger, vocabulary: Vocabulary, path: Path) -> None:
    words = tagger.word_vectors(torch.arange(len(vocabulary.words)))
    parts = [
        VERSION.to_bytes(64, "little"),
        hash_table(vocabulary.hashes),
        vocabulary.languages.astype("u1").tobytes(),
        *(fixed(table, EMBEDDING_ONE, "i1") for table in (words, tagger.affixes.weight, tagger.shapes.weight)),
        layer(tagger.lower),
        layer(tagger.upper),
        matrix(outputs(tagger.labels.weight, tagger.sides.weight)),
        floats(outputs(tagger.labels.bias, tagger.sides.bias)),
        floats(tagger.distances.weight),
        floats(tagger.links.weight[:-1]),
    ]
    path.write_bytes(b"".join(parts))

"""The training loop."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from model import OWN_VECTORS, Tagger
from torch import Tensor
from vocabulary import Vocabulary

from examples import Example

BATCH_TOKENS = 900
LEARNING_RATE = 8e-3
NOISE = 0.2
# How often a text is shown as written, and in each of examples.STYLES.
STYLE_SHARES = (0.66, 0.14, 0.1, 0.06, 0.04)

Group = tuple[np.ndarray, np.ndarray]


def group_by_length(examples: list[Example], vocabulary: Vocabulary) -> list[Group]:
    """Texts of one length need no padding. Hashes become vocabulary rows."""
    row_of = defaultdict(int, {key: row for row, key in enumerate(vocabulary.hashes.tolist())})
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.targets)].append(example)
    groups = []
    for group in by_length.values():
        features = np.stack([example.features for example in group], axis=1)
        features[..., 0] = np.vectorize(row_of.__getitem__)(features[..., 0])
        groups.append((features, np.stack([example.targets for example in group], axis=1)))
    return groups


def batches(groups: list[Group], random: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    picks = [
        (features, targets, texts)
        for features, targets in groups
        for texts in np.array_split(random.permutation(features.shape[1]), -(-features[..., 0].size // BATCH_TOKENS))
    ]
    for pick in random.permutation(len(picks)):
        features, targets, texts = picks[pick]
        batch = features[:, texts]
        styles = random.choice(len(STYLE_SHARES), len(texts), p=STYLE_SHARES)
        batch[..., 3] = batch[:, np.arange(len(texts)), 3 + styles]
        # Hiding rarer words teaches the tagger to read those that it will not know.
        hidden = random.random(batch.shape[:2]) < np.where(batch[..., 0] >= OWN_VECTORS, 0.08, 0.005)
        batch[..., 0][hidden] = 0
        yield torch.from_numpy(batch[..., :4]), torch.from_numpy(targets[:, texts])


def fit(tagger: Tagger, groups: list[Group], epochs: int) -> None:
    random = np.random.default_rng(1)
    steps = epochs * sum(1 for _ in batches(groups, random))
    optimiser = torch.optim.AdamW(tagger.parameters(), LEARNING_RATE, (0.9, 0.98), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(step / 100, 1, 1.4 * (1 - step / steps)))
    for epoch in range(epochs):
        losses = []
        for features, targets in batches(groups, random):
            loss = tagger.loss(features, targets, NOISE) / BATCH_TOKENS
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}, {time.process_time():.0f} s of CPU", file=sys.stderr)

"""The tagger: embeddings, a two-layer bidirectional LSTM, labels for each token, and links between tokens."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import COLUMNS, IGNORED, LABELS, LINKS, NO_PREDICATE, TAG_OF

# As in src/extract/weights.hpp and features.hpp.
EMBEDDING, HIDDEN, POINTER_WIDTH, MAX_DISTANCE, AFFIXES, SHAPES = 64, 48, 48, 12, 4096, 64
# Only the commonest words are seen often enough to learn a vector of their own.
OWN_VECTORS = 5000
# How much each column counts in the loss, where that is not 1.
EMPHASIS = {"mode": 3.0, "subject": 2.5, "object": 2.5, "tag": 0.4, "fine": 0.5, "dep": 0.6, "head": 0.5, "name": 0.7}


def small_embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.05)
    return embedding


def dropout(values: Tensor, share: float) -> Tensor:
    return values * torch.rand_like(values).ge_(share).div_(1 - share)


def without_doubted(targets: Tensor, mode_odds: Tensor) -> Tensor:
    """Ignores texts where the teacher saw no verb and the tagger is sure of one: "Agency downgrades three banks"."""
    verbless = (targets[..., COLUMNS["tag"]] != TAG_OF["VB"]) & (targets[..., COLUMNS["mode"]] == NO_PREDICATE)
    sure = mode_odds.detach().softmax(dim=0)[NO_PREDICATE].view(verbless.shape) < 0.3
    return targets.masked_fill((verbless.all(dim=0) & sure.any(dim=0))[None, :, None], IGNORED)


class Tagger(nn.Module):
    def __init__(self, knowledge: Tensor) -> None:
        super().__init__()
        self.knowledge = knowledge
        self.digest = nn.Sequential(nn.Linear(knowledge.shape[1], 192), nn.ReLU(), nn.Linear(192, EMBEDDING))
        self.own = small_embedding(OWN_VECTORS + 1, EMBEDDING)
        self.affixes = small_embedding(AFFIXES, EMBEDDING)
        self.shapes = small_embedding(SHAPES, EMBEDDING)
        self.lower = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True)
        self.labels = nn.Linear(2 * HIDDEN, sum(LABELS.values()))
        self.sides = nn.Linear(2 * HIDDEN, 2 * POINTER_WIDTH)
        self.distances = small_embedding(2 * MAX_DISTANCE + 1, POINTER_WIDTH)
        self.links = nn.Linear(POINTER_WIDTH, len(LINKS), bias=False)

    def word_vectors(self, rows: Tensor) -> Tensor:
        """Computed once for the whole vocabulary on export, so its size costs nothing at run time."""
        return self.digest(self.knowledge[rows]) + self.own(rows.clamp(max=OWN_VECTORS))

    def loss(self, features: Tensor, targets: Tensor, noise: float) -> Tensor:
        """Both tensors are indexed by token, then text. A feature row is: word, suffix, ending, shape."""
        rows, inverse = features[..., 0].unique(return_inverse=True)
        tokens = functional.embedding(inverse, self.word_vectors(rows)) + self.shapes(features[..., 3])
        tokens = tokens + self.affixes(features[..., 1]) + self.affixes(features[..., 2])
        states = self.upper(dropout(self.lower(dropout(tokens, noise))[0], noise / 2))[0]
        odds = dict(zip(LABELS, self.labels(states).flatten(0, 1).T.split(list(LABELS.values())), strict=True))
        source, target = self.sides(states).chunk(2, dim=-1)
        places = torch.arange(len(states))
        distances = self.distances((places[:, None] - places).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE)
        pairs = (target[:, None] + source).add_(distances[:, :, None]).relu_()
        links = (self.links.weight @ pairs.flatten(0, 2).T).view(len(LINKS), len(states), -1)
        odds |= dict(zip(LINKS, links, strict=True))
        wanted = without_doubted(targets, odds["mode"]).flatten(0, 1).T.contiguous()
        # Classes before tokens: a softmax over a few classes is far quicker across many tokens at once.
        losses = [
            EMPHASIS.get(name, 1.0)
            * functional.cross_entropy(odds[name][None], wanted[None, column], ignore_index=IGNORED, reduction="sum")
            for name, column in COLUMNS.items()
        ]
        return torch.stack(losses).sum()

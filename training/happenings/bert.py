"""The six-layer BERT that src/happenings/encoder.cpp runs, for training, and its file."""

from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS = 384, 12, 6
MOST_TOKENS, MARK_ROWS, PANEL = 64, 128, 64
SCALE = (WIDTH // HEADS) ** -0.5
DROPOUT = 0.1


def dense(base: dict[str, Tensor], *names: str) -> nn.Linear:
    weight, bias = (torch.cat([base[f"{name}.{part}"] for name in names]) for part in ("weight", "bias"))
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


def norm(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict({part: base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return layer


def floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.detach().numpy().astype("<f4").tobytes() for tensor in tensors)


def quantised(rows: Tensor) -> tuple[NDArray[Any], Tensor]:
    steps = rows.detach().abs().amax(dim=1) / 127 + 1e-12
    return (rows.detach() / steps[:, None]).round().numpy().astype(np.int8), steps


def dense_bytes(layer: nn.Linear, scales: Tensor | float = 1.0) -> bytes:
    values, steps = quantised(layer.weight)
    panels = values.reshape(-1, PANEL, layer.in_features // 4, 4).transpose(0, 2, 1, 3)
    sums = torch.from_numpy(values.sum(axis=1)) * steps
    return panels.tobytes() + floats(steps * scales, sums * scales, layer.bias * scales)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.queries_keys_values = dense(base, *(f"{name}.attention.self.{own}" for own in ("query", "key", "value")))
        self.mix = dense(base, f"{name}.attention.output.dense")
        self.after_attention = norm(base, f"{name}.attention.output")
        self.widen = dense(base, f"{name}.intermediate.dense")
        self.narrow = dense(base, f"{name}.output.dense")
        self.after_narrowing = norm(base, f"{name}.output")

    def forward(self, state: Tensor, kept: int) -> Tensor:
        """Gives the new state of each passage's first `kept` tokens."""
        queries, keys, values = self.queries_keys_values(state).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # On a CPU, training with PyTorch's fused attention takes half as long again.
        attended = (queries[:, :, :kept] @ keys.mT * SCALE).softmax(-1) @ values
        state = self.after_attention(state[:, :kept] + self.mix(attended.transpose(1, 2).flatten(2)))
        state = self.after_narrowing(state + self.narrow(functional.gelu(self.widen(state))))
        return state

    def file(self) -> bytes:
        # The encoder leaves the scaling of attention to the queries' weights.
        scales = torch.tensor([SCALE, 1, 1]).repeat_interleave(WIDTH)
        return b"".join(
            [
                dense_bytes(self.queries_keys_values, scales),
                dense_bytes(self.mix),
                floats(*self.after_attention.parameters()),
                dense_bytes(self.widen),
                dense_bytes(self.narrow),
                floats(*self.after_narrowing.parameters()),
            ]
        )


class Bert(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        base = load_file(hf_hub_download(BASE, "model.safetensors"))
        # These stay as they are, so that a word that no label has keeps its place among those that some have.
        self.pieces = base["bert.embeddings.word_embeddings.weight"]
        self.positions = nn.Parameter(base["bert.embeddings.position_embeddings.weight"][:MOST_TOKENS].clone())
        segments = base["bert.embeddings.token_type_embeddings.weight"]
        self.marks = nn.Parameter(functional.pad(segments, (0, 0, 0, MARK_ROWS - len(segments))))
        self.after_embedding = norm(base, "bert.embeddings")
        self.layers = nn.ModuleList(Layer(base, f"bert.encoder.layer.{i}") for i in range(LAYERS))
        self.outcomes = nn.Linear(WIDTH, 2)

    def forward(self, tokens: Tensor) -> Tensor:
        """From passages of one length, each token a piece and its marks, to the log-odds of the three outcomes."""
        marks = torch.zeros(*tokens.shape[:2], MARK_ROWS).scatter_(2, tokens[..., 1:], 1) @ self.marks
        state = self.after_embedding(self.pieces[tokens[..., 0]] + self.positions[: tokens.shape[1]] + marks)
        state = functional.dropout(state, DROPOUT, self.training)
        with torch.autocast("cpu", torch.bfloat16):
            for i, layer in enumerate(self.layers, 1):
                state = layer(state, 1 if i == LAYERS else MOST_TOKENS)
        return functional.pad(self.outcomes(state[:, 0].float()), (1, 0))

    def file(self) -> bytes:
        """As src/happenings/encoder_layout.hpp lays it out."""
        values, steps = quantised(self.pieces)
        pieces = np.empty(len(values), [("step", "<f4"), ("values", "i1", WIDTH)])
        pieces["step"], pieces["values"] = steps, values
        start = floats(self.positions, self.marks, *self.after_embedding.parameters())
        layers = b"".join(layer.file() for layer in self.layers if isinstance(layer, Layer))
        return start + layers + floats(*self.outcomes.parameters()) + pieces.tobytes()

"""Fine-tune the reader on the labelled posts, and say how it does on the events that are held out.

reader.py BUILD_FOLDER STUDIES data/happenings [EPOCHS]
"""

import random
import shutil
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import torch
from bert import BASE, Bert
from cue_net import Case
from huggingface_hub import hf_hub_download
from labels import composed_cases, labelled_cases
from torch import Tensor
from torch.nn import functional

NUMBERS_PER_TOKEN = 9
BATCH = 48
EPOCHS = 3
RATE, RATE_OF_MARKS = 1.2e-4, 5e-4
WARM_UP = 0.04


def batches_of(cases: list[Case]) -> list[tuple[Tensor, Tensor]]:
    """Each of one length, so that none needs padding."""
    by_length = defaultdict(list)
    for case in random.sample(cases, len(cases)):
        by_length[len(case.cues)].append(case)
    batches = []
    for alike in by_length.values():
        count = -(-len(alike) // BATCH)
        for batch in (alike[i::count] for i in range(count)):
            tokens = torch.tensor([case.cues for case in batch]).unflatten(1, (-1, NUMBERS_PER_TOKEN))
            batches.append((tokens, torch.tensor([case.outcome for case in batch])))
    return random.sample(batches, len(batches))


def fine_tune(bert: Bert, cases: list[Case], epochs: int) -> None:
    batches = [batch for _ in range(epochs) for batch in batches_of(cases)]
    new = [bert.marks, *bert.outcomes.parameters()]
    old = [own for own in bert.parameters() if all(own is not other for other in new)]
    optimiser = torch.optim.AdamW([{"params": old}, {"params": new, "lr": RATE_OF_MARKS}], RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(batches)), 1 - step / len(batches))
    )
    bert.train()
    for tokens, outcomes in batches:
        (functional.cross_entropy(bert(tokens), outcomes, reduction="sum", label_smoothing=0.01) / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(bert.parameters(), 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    bert.eval()


@torch.no_grad()
def print_score(bert: Bert, cases: list[Case]) -> None:
    batches = batches_of(cases)
    odds = torch.cat([bert(tokens) for tokens, _ in batches])
    outcomes = torch.cat([outcomes for _, outcomes in batches])
    said, truth = odds.softmax(1)[:, 1] >= 0.5, outcomes == 1
    precision, recall = truth[said].float().mean(), said[truth].float().mean()
    print(
        f"held out: precision {precision:.3f}, recall {recall:.3f}, loss {functional.cross_entropy(odds, outcomes):.3f}"
    )


def is_held_out(case: Case) -> bool:
    return zlib.crc32(case.group.encode()) % 20 == 0


def main() -> None:
    build, studies, output = map(Path, sys.argv[1:4])
    random.seed(1)
    torch.manual_seed(1)
    cases = labelled_cases("reader", build, studies)
    composed = composed_cases("reader", build, studies)
    print(f"reader: {len(cases)} cases of {len({case.group for case in cases})} events", flush=True)
    bert = Bert()
    epochs = int(sys.argv[4]) if sys.argv[4:] else EPOCHS
    fine_tune(bert, [case for case in cases if not is_held_out(case)] + composed, epochs)
    print_score(bert, list(filter(is_held_out, cases)))
    (output / "reader.bin").write_bytes(bert.file())
    shutil.copyfile(hf_hub_download(BASE, "vocab.txt"), output / "pieces.txt")


if __name__ == "__main__":
    main()

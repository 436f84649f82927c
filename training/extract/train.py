"""Train the tagger on the teacher's parses, and write data/extract/tagger.bin.

train.py DATA PARSES.jsonl... [--epochs N] [--vectors MODEL]
"""

import argparse
import gc
from pathlib import Path

import torch
from compose import compose
from export import export
from fit import fit, group_by_length
from model import Tagger
from parses import read_parses
from vocabulary import build_vocabulary

from examples import make_examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parses", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=18)
    parser.add_argument("--vectors", default="en_core_web_lg", help="the spaCy model whose word vectors to start from")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "data/extract/tagger.bin")
    options = parser.parse_args()

    gc.disable()  # Millions of linked words would be walked again and again, and none is garbage.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    vocabulary = build_vocabulary(options.data, options.vectors)
    parses = list(read_parses(options.parses))
    print(f"{len(parses)} parses", flush=True)
    groups = group_by_length(make_examples(parses + compose(parses)), vocabulary)
    tagger = Tagger(torch.from_numpy(vocabulary.knowledge))
    fit(tagger, groups, options.epochs)
    export(tagger, vocabulary, options.output)


if __name__ == "__main__":
    main()

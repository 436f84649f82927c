"""Parse real headlines with spaCy's transformer, the teacher of the shipped tagger.

    teach.py DATA OUT.jsonl SHARD SHARDS [LIMIT]

Texts come in a fixed random order, so any prefix of the output is a fair sample.
"""

import csv
import gzip
import json
import random
import re
import sys
import zlib
from pathlib import Path

import spacy
import torch

# Texts drawn from each source per round; long sentences cost the teacher more.
MIX = {"reuters": 10, "facebook": 7, "wikipedia": 1, "tweets": 1}
LABEL = re.compile(r"^((UPDATE|WRAPUP|RPT|CORRECTED|REFILE) ?\d*-|RT @\w+: )+")


def held_out(text: str) -> bool:
    """One text in twenty is never trained on, so that it can be labelled for evaluation."""
    return zlib.crc32(text.encode()) % 20 == 0


def sources(data: Path) -> dict[str, list[str]]:
    news = data / "news"

    def column(path: Path, name: str) -> list[str]:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
            return [row[name] for row in csv.DictReader(file)]

    lines = [line for p in sorted(news.glob("health-tweets/*")) for line in p.read_text("utf-8", "ignore").split("\n")]
    return {
        "reuters": column(news / "reuters-2011-2013.csv.gz", "headline"),
        "facebook": [t for p in sorted(news.glob("facebook-2016/*.csv")) for t in column(p, "link_name")],
        "wikipedia": [t for t in column(news / "wikipedia-current-events.csv.gz", "text") if len(t) < 260],
        "tweets": [re.sub(r"\s*http\S+", "", line.split("|", 2)[-1]).strip() for line in lines],
        "gold": column(data.parent / "gold" / "headlines.csv", "text"),
    }


def sample(data: Path) -> list[tuple[str, str]]:
    texts = sources(data)
    gold = {text.lower() for text in texts.pop("gold")}
    pools = {}
    for name, pool in texts.items():
        kept = {LABEL.sub("", t) for t in pool if not held_out(t) and len(t.split()) > 2}
        pools[name] = sorted(t for t in kept if t.lower() not in gold)
        random.Random(1).shuffle(pools[name])
    order = []
    while pools["reuters"]:
        for name, share in MIX.items():
            order += [(name, pools[name].pop()) for _ in range(min(share, len(pools[name])))]
    return order


def main(data: str, out: str, shard: str, shards: str, limit: str = "1000000") -> None:
    torch.set_num_threads(1)
    nlp = spacy.load("en_core_web_trf")
    todo = sample(Path(data))[: int(limit)][int(shard) :: int(shards)]
    with open(out, "w", encoding="utf-8") as file:
        for start in range(0, len(todo), 1024):
            # Texts of like length share a batch, which saves padding.
            batch = sorted(todo[start : start + 1024], key=lambda item: len(item[1]))
            for (source, text), doc in zip(batch, nlp.pipe((t for _, t in batch), batch_size=64), strict=True):
                tokens = [[t.idx, t.text, t.lemma_, t.tag_, t.head.i, t.dep_, t.ent_iob_, t.ent_type_] for t in doc]
                print(json.dumps({"source": source, "text": text, "tokens": tokens}), file=file, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

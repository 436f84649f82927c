"""Make data/happenings/words.bin: a small vector for each word of the news, and the words that may stand for it.

word_space.py $PORTENT_DATA/news WORDNET_FOLDER data/happenings

src/happenings/word_space.hpp describes the file.
"""

import importlib.util
import re
import struct
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import msgpack
import numpy as np
import onnxruntime
import pandas as pd
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from tokenizers import Tokenizer

VERSION = 1
WORDS = 48_000
SLOTS = 1 << 17
WIDTH = 64
CLUSTERS = 400
MOST_NEAR = 14
ENCODER = "Xenova/all-MiniLM-L6-v2"
NEAR, DERIVED, SYNONYM, NARROWER, BROADER = range(5)
# The least cosine at which each relation is worth keeping.
LEAST_COSINE = {NEAR: 0.47, DERIVED: 0.35, SYNONYM: 0.3, NARROWER: 0.38, BROADER: 0.45}
EVENT_FILES = {4, 11, 19}  # WordNet's noun.act, noun.event and noun.phenomenon
COMMON_SENSES = 4

Floats = NDArray[np.float32]


@dataclass
class Relations:
    related: dict[str, dict[str, int]]
    opposites: set[tuple[str, str]]
    events: set[str]
    lemmas: set[str]


def read_wordnet(folder: Path) -> Relations:
    def rows(name: str) -> list[list[str]]:
        return [line.split("|")[0].split() for line in (folder / name).read_text().splitlines() if line[0] != " "]

    parts = {"n": "noun", "v": "verb", "a": "adj"}
    synsets = {(part, row[0]): row for part, name in parts.items() for row in rows(f"data.{name}")}

    def words_of(row: list[str]) -> list[str]:
        return [re.sub(r"\(.*", "", word) for word in row[4 : 4 + 2 * int(row[3], 16) : 2]]

    found = Relations(defaultdict(dict), set(), set(), set())
    for part, name in parts.items():
        for word, *entry in rows(f"index.{name}"):
            senses = [synsets[part, sense] for sense in entry[-int(entry[1]) :]]
            senses = [row for row in senses if word in words_of(row)]
            if senses:
                found.lemmas.add(word)
                if part == "n" and int(senses[0][1]) in EVENT_FILES:
                    found.events.add(word)
            for row in senses[:COMMON_SENSES]:
                pairs = [(other, SYNONYM) for other in words_of(row)]
                start = 5 + 2 * int(row[3], 16)
                for i in range(start, start + 4 * int(row[start - 1]), 4):
                    symbol, target, target_part, ends = row[i : i + 4]
                    others = words_of(synsets[target_part, target]) if (target_part, target) in synsets else []
                    if symbol == "!":
                        found.opposites |= {(word, other) for other in others}
                    elif symbol == "+" and others and words_of(row)[int(ends[:2], 16) - 1] == word:
                        pairs.append((others[int(ends[2:], 16) - 1], DERIVED))
                    elif symbol in "~@":
                        pairs += [(other, NARROWER if symbol == "~" else BROADER) for other in others]
                for other, relation in pairs:
                    found.related[word][other] = min(relation, found.related[word].get(other, BROADER))
    for word in found.lemmas:
        for form in {word + "ing", word[:-1] + "ing", word + word[-1] + "ing"} & found.lemmas:
            found.related[word][form] = found.related[form][word] = DERIVED
    return found


def count_words(news: Path) -> tuple[Counter[str], int]:
    texts = [
        *pd.read_parquet(news / "nyt-1996-2021.parquet")["headline"],
        *(text for name in ["reuters-2011-2013", "wikipedia-current-events"] for text in longest_column(news, name)),
    ]
    return Counter(re.findall("[a-z]{2,}", " ".join(map(str, texts)).lower())), len(texts)


def longest_column(news: Path, name: str) -> "pd.Series[str]":
    table = pd.read_csv(news / f"{name}.csv.gz", dtype=str).fillna("")
    return table[max(table.columns, key=lambda column: table[column].str.count(" ").mean())]


def unit(vectors: Floats) -> Floats:
    return (vectors / np.maximum(1e-9, np.linalg.norm(vectors, axis=1, keepdims=True))).astype(np.float32)


def murmur64(text: str) -> int:
    """MurmurHash64A with seed 1, by which spaCy keys its vectors."""
    mask, factor, data = (1 << 64) - 1, 0xC6A4A7935BD1E995, text.encode()
    whole = len(data) // 8 * 8
    value = 1 ^ (len(data) * factor & mask)
    for i in range(0, whole, 8):
        block = int.from_bytes(data[i : i + 8], "little") * factor & mask
        value = (value ^ ((block ^ block >> 47) * factor & mask)) * factor & mask
    if whole < len(data):
        value = (value ^ int.from_bytes(data[whole:], "little")) * factor & mask
    value = (value ^ value >> 47) * factor & mask
    return value ^ value >> 47


def usage_vectors(words: list[str], lemmas: set[str]) -> Floats:
    spec = importlib.util.find_spec("en_core_web_lg")
    assert spec is not None and spec.origin is not None
    folder = next(Path(spec.origin).parent.glob("*/vocab"))
    table = np.load(folder / "vectors")
    rows = msgpack.loads((folder / "key2row").read_bytes(), strict_map_key=False)
    vectors = np.zeros((len(words), table.shape[1]), np.float32)
    for i, word in enumerate(words):
        forms = [word, word + "s", word + "es"] if word in lemmas else [word, word.title()]
        found = [rows[key] for key in map(murmur64, forms) if key in rows]
        vectors[i] = unit(table[found]).sum(axis=0)
    return vectors


def encoder_vectors(words: list[str]) -> Floats:
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model_quantized.onnx"))
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(words)]
    vectors = np.zeros((len(words), 384), np.float32)
    for length in set(map(len, tokens)):
        alike = [i for i, ids in enumerate(tokens) if len(ids) == length]
        for start in range(0, len(alike), 256):
            batch = alike[start : start + 256]
            ids = np.array([tokens[i] for i in batch])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors


def centred(vectors: Floats) -> Floats:
    known = np.abs(vectors).sum(axis=1, keepdims=True) > 0
    return unit((unit(vectors) - unit(vectors).mean(axis=0)) * known)


def neighbours(words: list[str], vectors: Floats, wordnet: Relations) -> list[list[int]]:
    """For each word, its links as the file has them: a row, a relation and a level of cosine."""
    rows = [row for row, word in enumerate(words) if word in wordnet.lemmas]
    places = {words[row]: place for place, row in enumerate(rows)}
    common = vectors[rows]
    links: list[list[int]] = [[] for _ in words]
    for start in range(0, len(rows), 1024):
        for row, cosines in zip(rows[start : start + 1024], common[start : start + 1024] @ common.T, strict=True):
            word = words[row]
            relations = dict.fromkeys(np.argpartition(-cosines, MOST_NEAR)[:MOST_NEAR].tolist(), NEAR)
            relations |= {places[other]: kind for other, kind in wordnet.related[word].items() if other in places}
            for place, relation in sorted(relations.items()):
                opposite = (word, words[rows[place]]) in wordnet.opposites
                if rows[place] != row and not opposite and cosines[place] >= LEAST_COSINE[relation]:
                    level = min(7, int((cosines[place] - 0.3) / 0.07))
                    links[row].append(rows[place] << 8 | relation << 3 | level)
    return links


def word_hash(word: str) -> int:
    value = 0x811C9DC5
    for byte in word.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value or 1


def main() -> None:
    wordnet = read_wordnet(Path(sys.argv[2]))
    counts, posts = count_words(Path(sys.argv[1]))
    for word in wordnet.lemmas:
        counts[word] += sum(counts[word + ending] for ending in ["s", "es", "d" if word[-1] == "e" else "ed"])
    words = ["", *(word for word, _ in counts.most_common(WORDS - 1))]

    vectors = unit(np.hstack([centred(usage_vectors(words, wordnet.lemmas)), centred(encoder_vectors(words))]))
    links = neighbours(words, vectors, wordnet)
    common = vectors[: WORDS // 3]
    small = unit(vectors @ np.linalg.eigh(common.T @ common)[1][:, -WIDTH:])
    small[0] = 0
    clusters = KMeans(CLUSTERS, n_init=1, random_state=1).fit(small[: WORDS // 3]).predict(small) + 1
    clusters[0] = 0

    slots = np.zeros((SLOTS, 2), "<u4")
    entries, text, first_link = bytearray(), bytearray(), 0
    for row, word in enumerate(words):
        slot = word_hash(word) % SLOTS
        while slots[slot, 0] not in (0, word_hash(word)):
            slot = (slot + 1) % SLOTS
        if slots[slot, 0] == 0:
            slots[slot] = word_hash(word), row
        rarity = max(0, min(15, int(np.log(posts / max(5, counts[word])))))
        entries += np.round(small[row] * 127).astype(np.int8).tobytes()
        entries += struct.pack("<IIHBB", first_link, len(text), clusters[row], rarity, word in wordnet.events)
        first_link += len(links[row])
        text += word.encode()
    entries += bytes(WIDTH) + struct.pack("<IIHBB", first_link, len(text), 0, 0, 0)
    all_links = np.array([link for own in links for link in own], "<u4")
    header = struct.pack("<IIII", VERSION, SLOTS, WORDS, len(all_links))
    (Path(sys.argv[3]) / "words.bin").write_bytes(header + slots.tobytes() + entries + all_links.tobytes() + text)


if __name__ == "__main__":
    main()

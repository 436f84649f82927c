"""The words that the tagger knows, and what is known of each before training."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import spacy
from describe import describe
from teach import sources

WORDS = 56_000
UNKNOWN, NEUTRAL, ENGLISH, FOREIGN = range(4)
HERE = Path(__file__).parent
WORD = re.compile(r"(?:[A-Za-z]\.){2,}|\d[\d.,]*\d\w*|\w+(?=n't)|n't|'s\b|'ll|'re|'ve|\b(?:re|co|de|e)-\w+|\w+|\S")


@dataclass
class Vocabulary:
    """Row 0 stands for unknown words; the rest are in falling order of frequency."""

    words: list[str]
    hashes: np.ndarray
    languages: np.ndarray
    knowledge: np.ndarray


def count_words(data: Path) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """Counts of each word; and within sentence-case text, of it in lower case and with a capital."""
    texts = sources(data)
    del texts["gold"]
    written: Counter[str] = Counter()
    inner: Counter[str] = Counter()
    for source, pool in texts.items():
        for text in dict.fromkeys(pool):
            words = WORD.findall(text)
            (inner if source in ("reuters", "wikipedia") else written).update(words[1:])
            written.update(words[:1])
    counts: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for word, count in (written + inner).items():
        counts[word.lower()] += count
    for word, count in inner.items():
        capitals[word.lower()] += count * (word != word.lower())
    return counts, inner, capitals


def components(vectors: np.ndarray, count: int) -> np.ndarray:
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    centred = np.where(unit.any(axis=1, keepdims=True), unit - unit.mean(axis=0), 0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return centred @ axes[:, -count:] / np.sqrt(variances[-count:]) * 0.5


def build_vocabulary(data: Path, vectors_model: str) -> Vocabulary:
    counts, lower, capitals = count_words(data)
    vocab = spacy.load(vectors_model, exclude=["tok2vec", "tagger", "parser", "senter", "ner", "lemmatizer"]).vocab
    # The vectors are in order of frequency on the web, and bring the common words that the news lacks.
    common = [vocab.strings[key].lower() for key, row in vocab.vectors.key2row.items() if row < 30_000]
    counts.update(dict.fromkeys(common, 2))
    foreign = set((HERE / "foreign_words.txt").read_text("utf-8").split("\n", 1)[1].split())
    abbreviations = [word + "." for word in (HERE.parents[1] / "data/extract/abbreviations.txt").read_text().split()]
    counts.update(dict.fromkeys(sorted(foreign) + abbreviations, 20))
    candidates = [word for word, _ in counts.most_common(2 * WORDS)]
    by_hash = {0: ""}
    for word, post in zip(candidates, describe(candidates), strict=True):
        if len(post.words) == 1 and len(by_hash) < WORDS:
            by_hash.setdefault(int(post.features[0, 0]), word)
    words = list(by_hash.values())

    def row(word: str) -> int:
        return vocab.vectors.key2row.get(vocab.strings[word], -1) if word else -1

    small = np.array([row(word) for word in words])
    big = np.array([max(row(w.capitalize()), row(w.upper()), key=lambda r: -r if r >= 0 else -1e9) for w in words])
    table = np.vstack([vocab.vectors.data, np.zeros((1, vocab.vectors.shape[1]), np.float32)])
    seen = np.array([(lower[word], capitals[word]) for word in words])
    ranks = [np.log(np.where(rows < 0, len(table), rows) + 100) - 10 for rows in (small, big)]
    usage = np.column_stack([np.log1p(seen) / 3, (seen[:, 1] + 0.5) / (seen.sum(axis=1) + 1) * 2 - 1, *ranks])
    knowledge = np.hstack([components(table[small], 180), components(table[big], 71), usage]).astype(np.float32)
    knowledge[0] = 0

    def language(word: str, rank: int) -> int:
        if word in foreign:
            return FOREIGN
        common = lower[word] > capitals[word] / 20 or (0 <= rank < 30_000 and not capitals[word])
        return ENGLISH if common and re.fullmatch("[a-z'][a-z'-]*[a-z]", word) else NEUTRAL

    languages = [UNKNOWN, *map(language, words[1:], small[1:])]
    return Vocabulary(words, np.array(list(by_hash)), np.array(languages), knowledge)

"""The teacher's parses, as trees."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lexicon import BREAKS


@dataclass(eq=False, slots=True)
class Word:
    index: int
    offset: int
    text: str
    lemma: str
    tag: str
    dep: str
    starts_entity: bool
    entity: str
    head: "Word" = field(init=False, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_infinitive(self) -> bool:
        return any(aux.lower == "to" for aux in self.all("aux"))

    @property
    def own_subject(self) -> "Word | None":
        """The nearest, where the teacher saw several."""
        return min(self.all("nsubj", "nsubjpass"), key=lambda word: abs(word.index - self.index), default=None)

    def attach(self, head: "Word", dep: str) -> None:
        if self in self.head.children:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not self:
            head.children.append(self)

    def all(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def child(self, *deps: str) -> "Word | None":
        return next(iter(self.all(*deps)), None)


@dataclass(slots=True)
class Parse:
    source: str
    text: str
    words: list[Word]

    @property
    def is_prose(self) -> bool:
        return self.source == "wikipedia"

    def between(self, one: Word, other: Word) -> list[Word]:
        return self.words[min(one.index, other.index) + 1 : max(one.index, other.index)]

    def is_break(self, word: Word) -> bool:
        hyphen = word.text == "-" and self.text[word.offset - 1] != " "
        return word.text in BREAKS and not hyphen

    def has_break(self, one: Word, other: Word) -> bool:
        return any(map(self.is_break, self.between(one, other)))

    def has_comma(self, one: Word, other: Word) -> bool:
        return any(word.text == "," for word in self.between(one, other))


def parse_of(row: dict) -> Parse:
    words = [
        Word(i, offset, text, lemma.lower(), tag, dep, iob == "B", entity)
        for i, (offset, text, lemma, tag, _, dep, iob, entity) in enumerate(row["tokens"])
    ]
    for word, token in zip(words, row["tokens"], strict=True):
        word.head = words[token[4]]
        if word.head is not word:
            word.head.children.append(word)
    return Parse(row["source"], row["text"], words)


def read_parses(paths: list[Path]) -> Iterator[Parse]:
    for path in paths:
        with open(path, encoding="utf-8") as file:
            # A teacher that was stopped leaves half a line.
            yield from (parse_of(json.loads(line)) for line in file if line.endswith("\n"))

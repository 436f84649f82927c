"""Derive the nouns and verbs that the model-written lists leave out from WordNet 3.0.

wordnet_lists.py WORDNET_FOLDER data/knowledge
"""

import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

HEADER = "# Derived from WordNet 3.0 by training/knowledge/wordnet_lists.py, under this licence:\n"
# A noun takes the class of the nearest of these above its first sense.
CLASSES = {
    "politician": "Politician", "legislator": "Politician", "writer": "Writer", "musician": "MusicalArtist",
    "actor": "Actor", "artist": "Artist", "athlete": "Athlete", "scientist": "Scientist", "clergyman": "Cleric",
    "criminal": "Criminal", "serviceman": "MilitaryPerson", "journalist": "Journalist", "company": "Company",
    "businessperson": "BusinessPerson", "person": "Person", "ship": "Ship", "aircraft": "Aircraft",
    "disease": "Disease", "bird": "Bird", "fish": "Fish", "mammal": "Animal", "reptile": "Animal",
}  # fmt: skip
INTRANSITIVE_FRAMES = {1, 2}
# WordNet's exceptions do not tell participles from past tenses, and omit those spelled like the verb.
UNCHANGED = "beat bet bid broadcast burst cast come cost cut forecast hit hurt let overcome overrun put quit read run set shed shut split spread upset"  # noqa: E501
ALSO_VERBS_THEMSELVES = {"lay", "wound", "ground", "bore", "rent", "feed", "smelt"}


@dataclass
class Synset:
    words: list[str]
    parents: list[str]
    frames: set[int]


class WordNet:
    def __init__(self, folder: Path, part: str) -> None:
        def rows(name: str) -> list[list[str]]:
            lines = (folder / name).read_text().splitlines()
            return [line.split("|")[0].split() for line in lines if not line.startswith(" ")]

        self.synsets = {}
        for row in rows(f"data.{part}"):
            parents = [row[i + 1] for i, field in enumerate(row) if field == "@"]
            frames = {int(frame) for frame in re.findall(r"\+ (\d\d) \w\w\b", " ".join(row))}
            self.synsets[row[0]] = Synset(row[4 : 4 + 2 * int(row[3], 16) : 2], parents, frames)
        self.senses = {}
        for word, *row in rows(f"index.{part}"):
            senses = [sense for sense in row[-int(row[1]) :] if word in self.synsets[sense].words]
            if senses and re.fullmatch("[a-z]{2,}", word):
                self.senses[word] = senses
        self.exceptions = {row[0]: row[1] for row in rows(f"{part}.exc") if row[1] in self.senses and row[0].isalpha()}
        kind = "%1" if part == "noun" else "%2"
        self.uses = Counter(
            {key.split("%")[0]: int(n) for key, sense, n in rows("cntlist.rev") if kind in key and sense == "1"}
        )

    def synonym(self, word: str) -> str | None:
        """A far commoner word for the only sense of `word`. Words of many senses are never merged."""
        if len(self.senses[word]) > 1 or len(word) < 5:
            return None
        sense = self.senses[word][0]
        best = max(
            (w for w in self.synsets[sense].words if self.senses.get(w, [""])[0] == sense), key=lambda w: self.uses[w]
        )
        return best if len(self.senses[best]) <= 3 and self.uses[best] >= 5 * (1 + self.uses[word]) else None


def noun_rows(nouns: WordNet) -> list[list[str]]:
    anchors = {nouns.senses[word][0]: name for word, name in CLASSES.items()}

    def class_of(sense: str) -> str:
        parents = nouns.synsets[sense].parents
        return anchors.get(sense) or (class_of(parents[-1]) or class_of(parents[0]) if parents else "")

    rows = []
    for word, senses in nouns.senses.items():
        if synonym := nouns.synonym(word):
            rows.append([word, "-", synonym])
        else:
            name = class_of(senses[0])
            agreed = name and 2 * sum(bool(class_of(sense)) for sense in senses) > len(senses)
            rows.append([word, name] if agreed else [word])
    irregular = {form: word for form, word in nouns.exceptions.items() if form not in nouns.senses}
    return rows + [[form, "-", word] for form, word in irregular.items() if not nouns.synonym(word)]


def verb_rows(verbs: WordNet) -> list[list[str]]:
    forms = defaultdict(list)
    for form, word in verbs.exceptions.items():
        if form not in ALSO_VERBS_THEMSELVES and form != word:
            forms[word].append(form)
    rows = []
    for word, senses in verbs.senses.items():
        past = [form for form in forms[word] if not form.endswith(("ing", "s"))]
        # "taken" before "took", "sunk" before "sank".
        past.sort(key=lambda form: (not form.endswith(("en", "wn", "ne", "rn")), "u" not in form))
        regular = re.sub("e$", "", re.sub("([^aeiou])y$", r"\1i", word)) + "ed"
        participle = word if word in UNCHANGED.split() and word != "beat" else past[0] if past else regular
        others = [form for form in forms[word] if form != participle]
        alone = verbs.synsets[senses[0]].frames & INTRANSITIVE_FRAMES and not verbs.synsets[senses[0]].frames & {
            8,
            9,
            10,
            11,
        }
        irregular = [participle, *others] if others or participle != regular else []
        rows.append([word, "alone" if alone else "-", verbs.synonym(word) or "-", *irregular])
    return rows


def main(wordnet: str, output: str) -> None:
    opening = [line for line in Path(wordnet, "data.verb").read_text().splitlines() if line.startswith(" ")]
    licence = "".join(f"# {' '.join(line.split()[1:])}".rstrip() + "\n" for line in opening)
    for part, rows, columns in (
        ("noun", noun_rows, "noun, class, the noun that it merges into"),
        ("verb", verb_rows, "verb, whether it stands alone, the verb that it merges into, participle, other forms"),
    ):
        lines = ["\t".join(row) + "\n" for row in rows(WordNet(Path(wordnet), part))]
        Path(output, f"wordnet_{part}s.tsv").write_text(f"{HEADER}{licence}#\n# {columns}\n{''.join(lines)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Training examples: the teacher's words lined up with the library's tokens, in five styles of capitals."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from describe import Described, describe
from events import Event, events_of, usual_passives
from parses import Parse, Word
from phrases import next_conjunct, start_of

# The columns of a target. The last of each group only steer training, and are not shipped.
LABELS = {"tag": 15, "name": 7, "starts_name": 2, "mode": 4, "passive": 2, "takes_clause": 2, "fine": 50, "dep": 38}
LINKS = ("subject", "object", "particle", "preposition", "phrase_start", "conjunct", "head")
COLUMNS = {name: i for i, name in enumerate((*LABELS, *LINKS))}
IGNORED = -100
NO_PREDICATE = 3

# In the order of Tag and NameKind in src/extract/reading.hpp.
TAGS = (
    "NN NNS|NNP NNPS|PRP PRP$ WP WP$ EX|VB VBD VBG VBN VBP VBZ|MD|JJ JJR JJS AFX|RB RBR RBS WRB|IN|RP TO|DT PDT WDT|CD|"
    "CC|POS|. , : `` '' -LRB- -RRB- HYPH NFP|$ SYM FW UH XX ADD LS _SP"
)
NAMES = "|PERSON|GPE LOC FAC|ORG|NORP|WORK_OF_ART|EVENT PRODUCT LAW LANGUAGE"
TAG_OF = {fine: i for i, group in enumerate(TAGS.split("|")) for fine in group.split()}
NAME_OF = {entity: i for i, group in enumerate(NAMES.split("|")) for entity in group.split()}
FINE_OF = {fine: i for i, fine in enumerate(TAG_OF)}
DEPS = (
    "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj dative dep det dobj "
    "mark neg nmod npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss prep prt punct quantmod relcl xcomp"
)
DEP_OF = {dep: i for i, dep in enumerate(DEPS.split())}
PLAIN = str.maketrans("`‘’“”–—", "'''\"\"--")
SMALL_WORDS = set("a an the and or but of in on at to for by as".split())


def title_case(text: str, small: set[str]) -> str:
    def capitalise(word: re.Match) -> str:
        return word[0] if word[0] in small else word[0][0].upper() + word[0][1:]

    return re.sub(r"\w[\w']*", capitalise, text)


STYLES: list[Callable[[str], str]] = [
    lambda text: title_case(text, SMALL_WORDS),
    lambda text: title_case(text, set()),
    str.upper,
    str.lower,
]


@dataclass(slots=True)
class Example:
    features: np.ndarray  # A row a token: hash, suffix, ending, then the shape as written and in each of STYLES.
    targets: np.ndarray


def tag_of(word: Word) -> int:
    if word.is_verb and (word.dep in ("aux", "auxpass") or word.lemma == "be"):
        return TAG_OF["MD"]
    return TAG_OF["CC" if word.dep == "mark" else word.tag]


def is_named(word: Word, words: list[Word]) -> bool:
    ends = word.index + 1 == len(words) or words[word.index + 1].starts_entity or not words[word.index + 1].entity
    edge = (word.starts_entity and word.text == "the") or (ends and word.tag == "POS")
    return word.entity in NAME_OF and not edge


def align(parse: Parse, tokens: list[str]) -> list[list[Word]] | None:
    """The teacher's words under each token."""
    text = parse.text.translate(PLAIN)
    owners: list[Word | None] = [None] * len(text)
    for word in parse.words:
        owners[word.offset : word.offset + len(word.text)] = [word] * len(word.text)
    aligned, position = [], 0
    for token in tokens:
        if (position := text.find(token, position)) < 0:
            return None
        aligned.append([word for word in dict.fromkeys(owners[position : position + len(token)]) if word])
        position += len(token)
    return aligned


def targets_of(parse: Parse, events: list[Event], aligned: list[list[Word]]) -> np.ndarray:
    last = {word: i for i, words in enumerate(aligned) for word in words}
    first = {word: i for i, words in reversed(list(enumerate(aligned))) for word in words}
    event_at = {last[event.verb]: event for event in events if event.verb in last}
    rows = []
    for i, words in enumerate(aligned):
        word = next((w for w in reversed(words) if w.head not in words and w.dep != "punct"), words[0])
        row = {"tag": tag_of(word), "fine": FINE_OF[word.tag], "dep": DEP_OF.get(word.dep, len(DEP_OF))}
        row |= {"name": 0, "mode": NO_PREDICATE, "head": last.get(word.head, i)}
        if is_named(word, parse.words):
            opens = words[0].starts_entity or not is_named(parse.words[words[0].index - 1], parse.words)
            row |= {"name": NAME_OF[word.entity], "starts_name": opens and first[words[0]] == i}
        if word.dep not in ("compound", "punct", "det", "prep", "aux") and not word.is_verb:
            row["phrase_start"] = min(i, first.get(start_of(word), i))
            row["conjunct"] = max(i, last.get(next_conjunct(word, parse.words) or word, i))
        if event := event_at.get(i):
            row |= {"mode": event.mode, "passive": event.passive, "takes_clause": event.takes_clause}
            row |= {link: last.get(getattr(event, link), i) for link in LINKS[:4]}
        rows.append([row.get(column, IGNORED) for column in COLUMNS])
    return np.array(rows, dtype=np.int64)


def features_of(written: Described, restyled: list[Described]) -> np.ndarray:
    shapes = [(other if len(other.words) == len(written.words) else written).features[:, 3] for other in restyled]
    return np.column_stack([written.features, *shapes])


def make_examples(parses: list[Parse]) -> list[Example]:
    passives = usual_passives(parses)
    written = describe([parse.text for parse in parses])
    restyled = [describe([style(post.text) for post in written]) for style in STYLES]
    examples = []
    for parse, post, *others in zip(parses, written, *restyled, strict=True):
        if 1 < len(post.words) <= 60 and (aligned := align(parse, post.words)):
            targets = targets_of(parse, events_of(parse, passives), aligned)
            examples.append(Example(features_of(post, others), targets))
    return examples

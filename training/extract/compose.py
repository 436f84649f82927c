"""Parses put together from pieces of real ones, for wordings that are rare in the news but must not be misread."""

import random
from collections import defaultdict
from dataclasses import dataclass

from lexicon import BREAKS
from parses import Parse, Word, parse_of

# A slot is WHAT:DEP:HEAD, where HEAD counts slots. WHAT is a kind of piece, or TAG[/NAME]=word|word....
# Verbs end in "s", which their lemmas lack.
TEMPLATES = (
    "speaker:nsubj:1 VBZ=denies|denies|doubts|disputes:ROOT:1 clause:ccomp:1",
    "speaker:nsubj:1 VBZ=denies|doubts|fears|believes|says:ROOT:1 IN=that:mark:3 clause:ccomp:1",
    "speaker:nsubj:1 VBZ=denies|denies|says|admits:ROOT:1 PRP=he|she|it|they:nsubj:3 deed:ccomp:1",
    "speaker:nsubj:1 VBZ=denies|denies|fears|says|confirms:ROOT:1 subject:nsubj:3 deed:ccomp:1",
    "speaker:nsubj:1 VBZ=fears|believes|thinks|hopes|suggests|predicts|suspects:ROOT:1 clause:ccomp:1",
    "speaker:nsubj:1 VBZ=says|confirms|reports|announces|reveals:ROOT:1 clause:ccomp:1",
    "speaker:nsubj:1 VBZ=asks|wonders|probes:ROOT:1 IN=whether|if:mark:3 clause:ccomp:1",
    "clause:ccomp:2 ,=,:punct:2 VBZ=says:ROOT:2 speaker:nsubj:2",
    "IN=If|Unless:mark:1 clause:advcl:3 ,=,:punct:3 clause:ROOT:3",
    "clause:ROOT:0 IN=if|unless|until:mark:2 clause:advcl:0",
    "clause:ROOT:0 IN=as|after|while:mark:2 clause:advcl:0",
    "clause:ROOT:0 CC=and|but:cc:0 clause:conj:0",
    "clause:ROOT:0 ,=,|;:punct:0 clause:conj:0",
    "subject:nsubj:3 RB=no:neg:2 RBR=longer:advmod:3 action:ROOT:3",
    "subject:nsubj:2 RB=never|almost|nearly|reportedly|finally:advmod:2 deed:ROOT:2",
    "subject:nsubj:1 deed:ROOT:1",
    "NNP/B-ORG=Acme|Ventrix|Zenith:nsubj:3 ,/I-ORG=,:punct:0 NNP/I-ORG=Inc.|Ltd.|LLC:appos:0 action:ROOT:3",
    "victim:nsubj:4 ,=,:punct:0 CD=19|56|82:appos:0 ,=,:punct:0 fate:ROOT:4",
    "victim:nsubj:3 WP=who:nsubj:2 deed:relcl:0 fate:ROOT:3",
    "subject:nsubj:5 ,=,:punct:0 WP=who|which:nsubj:3 deed:relcl:0 ,=,:punct:0 action:ROOT:5",
    "victim:nsubj:1 VBN=fined|awarded|paid|handed:ROOT:1 $=$:nmod:4 CD=5|20|620|1.5:compound:4 CD=million:dobj:1",
    "victim:nsubj:1 VBN=denied|granted|spared|given|offered:ROOT:1 NN=bail|asylum|jail|parole|visa|entry:dobj:1",
    "subject:nsubj:2 TO=to|may|will:aux:2 task:ROOT:2 ,=,:punct:2 task:conj:2",
    "NNP/B-PERSON=Anna|Peter|Joan|Brian|Theresa:compound:1 NNP/I-PERSON=May:nsubj:2 action:ROOT:2",
    "NNP/B-PERSON=Will|Mark|Bill|Rob|Sue|Chase:compound:1 "
    "NNP/I-PERSON=Smith|Young|Banks|Burns|Waters:nsubj:2 action:ROOT:2",
)


@dataclass
class Piece:
    text: str
    tokens: list[list]  # As the teacher writes them, counted from the piece's start.
    root: int


def token_of(word: Word, offset: int, head: int) -> list:
    return [offset, word.text, word.lemma, word.tag, head, word.dep, "B" * word.starts_entity, word.entity]


def piece_of(parse: Parse, root: Word, first: int, end: int) -> Piece | None:
    words = parse.words[first:end]
    if any(word.head not in words for word in words if word is not root):
        return None
    start = words[0].offset
    text = parse.text[start : words[-1].offset + len(words[-1].text)]
    if not words[0].tag.startswith("NNP") and not words[0].entity and text[1:2].islower():
        text = text[0].lower() + text[1:]
    tokens = [token_of(word, word.offset - start, word.head.index - first) for word in words]
    return Piece(text, tokens, root.index - first)


def gather_pieces(parses: list[Parse]) -> dict[str, list[Piece]]:
    """Whole clauses; subjects of "says", of actions and of fates; and predicates: present, passive, past and bare."""
    pieces: dict[str, list[Piece]] = defaultdict(list)

    def keep(kind: str, piece: Piece | None) -> None:
        if piece and len(piece.tokens) <= 7 and not any(token[1] in BREAKS | {",", '"'} for token in piece.tokens):
            pieces[kind].append(piece)

    for parse in parses:
        for verb in (word for word in parse.words if word.is_verb and not word.text[0].isupper()):
            subject, thing = verb.own_subject, verb.child("dobj")
            if verb.tag in ("VBD", "VB") and thing and thing.index > verb.index:
                keep("deed" if verb.tag == "VBD" else "task", piece_of(parse, verb, verb.index, thing.index + 1))
            if verb.dep != "ROOT" or parse.source != "reuters" or not subject or subject.index + 1 != verb.index:
                continue
            if verb.lemma != "say":
                keep("clause", piece_of(parse, verb, 0, len(parse.words)))
            if verb.tag == "VBN":
                keep("victim", piece_of(parse, subject, 0, verb.index))
                keep("fate", piece_of(parse, verb, verb.index, len(parse.words)))
            if verb.tag == "VBZ":
                keep("speaker" if verb.lemma == "say" else "subject", piece_of(parse, subject, 0, verb.index))
                if thing:
                    keep("action", piece_of(parse, verb, verb.index, len(parse.words)))
    return pieces


def literal(what: str, dep: str, chance: random.Random) -> Piece:
    tag, words = what.split("=")
    word = chance.choice(words.split("|"))
    lemma = word.replace("ies", "ys").removesuffix("s") if tag == "VBZ" else word
    tag, _, entity = tag.partition("/")
    return Piece(word, [[0, word, lemma, tag, 0, dep, entity[:1], entity[2:]]], 0)


def fill(template: str, pieces: dict[str, list[Piece]], chance: random.Random) -> Parse:
    slots = [slot.split(":") for slot in template.split()]
    chosen = [chance.choice(pieces[what]) if what in pieces else literal(what, dep, chance) for what, dep, _ in slots]
    starts = [sum(len(piece.tokens) for piece in chosen[:i]) for i in range(len(chosen))]
    text, tokens = "", []
    for piece, start, (_, dep, head) in zip(chosen, starts, slots, strict=True):
        text += " " if text and dep != "punct" and not text.endswith("$") else ""
        tokens += [[len(text) + t[0], *t[1:4], start + t[4], *t[5:]] for t in piece.tokens]
        tokens[start + piece.root][4:6] = starts[int(head)] + chosen[int(head)].root, dep
        text += piece.text
    return parse_of({"source": "composed", "text": text[0].upper() + text[1:], "tokens": tokens})


def as_headline(sentence: Parse) -> Parse:
    """A sentence without its articles and the "is" of its passives: long headlines are otherwise rare."""
    dropped = [(dep, word) for dep, words in (("det", "a an the"), ("auxpass", "is are")) for word in words.split()]
    kept = [word for word in sentence.words if word.children or (word.dep, word.lower) not in dropped]
    text, tokens = "", []
    for word in kept:
        text += " " if text and sentence.text[word.offset - 1] == " " else ""
        tokens.append(token_of(word, len(text), kept.index(word.head)))
        text += word.text
    return parse_of({"source": "composed", "text": text[0].upper() + text[1:], "tokens": tokens})


def compose(parses: list[Parse], each: int = 250) -> list[Parse]:
    pieces, chance = gather_pieces(parses), random.Random(1)
    composed = [fill(template, pieces, chance) for template in TEMPLATES for _ in range(each)]
    return composed + [as_headline(p) for p in parses if p.is_prose and 8 < len(p.words) < 32]

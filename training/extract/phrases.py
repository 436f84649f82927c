"""Noun phrases in the teacher's parse: where they start, which word is the head, and what is listed with them."""

from parses import Word

MODIFIERS = ("compound", "amod", "nummod", "nmod", "poss", "quantmod")
SUFFIXES = {"inc", "ltd", "llc", "l.p", "jr", "sr"}
QUANTITIES = set("hundreds thousands millions dozens scores tens most some many half lots plenty majority".split())


def head_of(word: Word) -> Word:
    """The protesters of "hundreds of protesters"."""
    if word.lower in QUANTITIES and (of := word.child("prep")) and of.lower == "of" and (counted := of.child("pobj")):
        return head_of(counted) if counted.tag != "PRP" else word
    return word


def start_of(head: Word) -> Word:
    of = head.head
    if head.dep == "pobj" and of.lower == "of" and head_of(of.head) is not of.head and of.head.index < head.index:
        return start_of(of.head)
    deps = MODIFIERS + (("npadvmod", "advmod") if head.dep == "amod" else ())
    starts = [start_of(child) for child in head.all(*deps) if child.index < head.index]
    return min([head, *starts], key=lambda word: word.index)


def end_of(word: Word) -> int:
    return max([word.index, *(end_of(child) for child in word.children if child.dep != "punct")])


def is_listed(first: Word, second: Word, words: list[Word]) -> bool:
    """Headlines write "A, B" for "A and B", which the teacher often takes for an apposition."""
    if words[start_of(second).index - 1].text != "," or second.tag[:2] != "NN" or second.child("det", "neg"):
        return False
    after = end_of(second) + 1
    closed = after < len(words) and words[after].text == ","
    if first.dep.startswith("nsubj"):
        return not closed
    return not closed and first.tag[:3] == second.tag[:3] and first.entity == second.entity


def next_conjunct(word: Word, words: list[Word]) -> Word | None:
    later = word.all("conj", "appos") + ([c for c in word.head.all("conj")] if word.dep == "conj" else [])
    for other in later:
        if (
            other.index <= word.index
            or other.is_verb
            or other.lower.strip(".") in SUFFIXES
            or other.child("nsubj", "neg", "acl")
        ):
            continue
        if any(child.lower in ("no", "not") for child in other.children):
            continue
        if other.dep == "conj" or is_listed(word, other, words):
            return head_of(other)
    return None


def stands_alone(noun: Word) -> bool:
    """A noun with no verb above it, so that its participle is the headline's verb: "Two held after raid"."""
    if noun.is_verb or noun.own_subject:
        return False
    if noun.dep in ("appos", "conj") and not noun.head.is_verb:
        return stands_alone(noun.head)
    if noun.dep == "pobj":
        return noun.head.lower in ("after", "as") and not noun.child("det")
    return noun.dep in ("ROOT", "dep", "conj")

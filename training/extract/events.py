"""The events in a teacher's parse, by Portent's conventions and with the teacher's usual faults on headlines mended."""

from collections import Counter
from dataclasses import dataclass

import lexicon
from modes import FINITE, HAPPENED, POSSIBLE, is_asked, is_bare_sequel, mode_of, standing
from parses import Parse, Word
from phrases import head_of, stands_alone


@dataclass(slots=True)
class Event:
    verb: Word
    mode: int
    subject: Word | None
    object: Word | None = None
    particle: Word | None = None
    preposition: Word | None = None
    passive: bool = False
    takes_clause: bool = False


def usual_passives(parses: list[Parse]) -> set[str]:
    """Past forms that the teacher nearly always reads as passive where they stand bare in a headline: "shot"."""
    counts: Counter[tuple[str, str]] = Counter(
        (word.lower, word.tag)
        for parse in parses
        for word in parse.words
        if not parse.is_prose and word.tag in ("VBD", "VBN") and word.own_subject and not word.child("dobj", "aux")
    )
    return {word for word, _ in counts if counts[word, "VBN"] >= 2 + 4 * counts[word, "VBD"]}


def mend_reports(parse: Parse) -> None:
    """In "Firm says cuts jobs", "says" is the main verb and the rest is its clause, whatever the teacher made of it."""
    for say in (word for word in parse.words if word.lower in ("say", "says")):
        if say.dep == "aux":
            reported = say.head
            say.attach(say if reported.head is reported else reported.head, reported.dep)
            for word in [child for child in reported.children if child.index < say.index]:
                word.attach(say, word.dep)
            reported.attach(say, "ccomp")
        for word in say.all("xcomp", "dep", "dobj"):
            if (
                (word.is_verb or word.dep == "dobj" and word.lower not in lexicon.SAYINGS)
                and word.index > say.index
                and not parse.has_comma(say, word)
            ):
                word.dep = "ccomp"


def subject_of(verb: Word) -> Word | None:
    head = verb.head
    if verb.own_subject or head is verb or verb.child("csubj", "expl"):
        return verb.own_subject
    if verb.dep in ("acl", "relcl"):
        return head if stands_alone(head) else None
    if head.index > verb.index:
        return None
    if verb.dep in ("xcomp", "ccomp") and (controller := head.child("dobj")):
        return controller
    return subject_of(head) or (head if stands_alone(head) and head.tag[:2] == "NN" else None)


def is_passive(verb: Word, subject: Word, parse: Parse, passives: set[str]) -> bool:
    """Headlines drop the "is" of a passive, and the teacher then often sees a past tense: "Officer shot"."""
    if verb.child("auxpass", "agent"):
        return verb.tag != "VBG"
    if verb.dep == "conj" and not verb.own_subject and not verb.child("aux") and verb.head.child("aux"):
        return verb.tag == "VBN" and bool(verb.head.child("auxpass"))
    if verb.child("aux") or is_bare_sequel(verb) or subject.tag == "PRP" or verb.tag not in ("VBD", "VBN"):
        return False
    if not (thing := verb.child("dobj", "oprd")):
        if verb.tag == "VBN":
            return verb.lower not in ("gone", "died", "fallen", "risen")
        return verb.lower in passives and not parse.is_prose and not verb.child("ccomp", "acomp", "xcomp")
    if verb.tag == "VBN":
        return thing.dep == "oprd" or (verb.lower != verb.lemma and (bool(verb.own_subject) or verb.dep == "acl"))
    named = verb.lemma in lexicon.NAMING and subject.entity != "GPE" and thing.entity != "PERSON"
    return named and verb.dep == "ROOT" and not parse.is_prose


def agent_of(verb: Word) -> Word | None:
    agents = (by.child("pobj") for by in verb.all("agent", "prep") if by.lower == "by")
    return next((a for a in agents if a and a.entity not in ("DATE", "TIME", "PERCENT", "MONEY")), None)


def prepositional_object(verb: Word) -> tuple[Word | None, Word | None]:
    place = verb.index + 1 + any(word.index == verb.index + 1 for word in verb.all("prt", "advmod"))
    for preposition in verb.all("prep"):
        thing = preposition.child("pobj")
        if preposition.index != place or not thing or thing.entity in ("DATE", "TIME") or thing.tag == "CD":
            continue
        if verb.lemma in lexicon.CHANGING and preposition.lower in lexicon.CIRCUMSTANCES:
            continue
        if preposition.lower in lexicon.OBJECT_PREPOSITIONS or (
            preposition.lower == "in" and verb.lemma in lexicon.ARRIVING
        ):
            return preposition, thing
    return None, None


def particle_of(verb: Word) -> Word | None:
    adverbs = (w for w in verb.all("advmod") if w.index == verb.index + 1 and w.lower in lexicon.ADVERB_PARTICLES)
    return verb.child("prt") or next(adverbs, None)


def verb_event(verb: Word, parse: Parse, passives: set[str]) -> Event | None:
    subject = subject_of(verb)
    if verb.lemma == "be" or not subject or (mode := mode_of(verb, parse)) is None:
        return None

    def following(*deps: str) -> list[Word]:
        return [word for word in verb.all(*deps) if word.index > verb.index and not parse.has_break(verb, word)]

    complements = following("ccomp", "xcomp")
    reports = verb.lemma == "say" or (verb.lemma in lexicon.REPORTING and bool(verb.child("ccomp")))
    event = Event(verb, mode, subject, particle=particle_of(verb), takes_clause=bool(complements) or reports)
    scenes = [
        word
        for word in complements
        if word.own_subject and word.tag not in FINITE and not any(aux.lower != "to" for aux in word.all("aux"))
    ]
    if is_passive(verb, subject, parse, passives):
        event.subject, event.object, event.passive = agent_of(verb), subject, True
    elif things := following("dobj"):
        first = verb.lemma in lexicon.NAMING or parse.has_comma(things[0], things[-1])
        event.object = things[0 if first else -1]
    elif scenes and standing(scenes[0], parse) is None and verb.lemma not in lexicon.STATING:
        event.object, event.takes_clause = scenes[0].own_subject, scenes[0].is_verb  # "leaves two dead"
    elif things := following("attr", "dative", *(("acomp", "oprd") if verb.lemma in lexicon.BECOMING else ())):
        event.object = things[0] if things[0].tag != "IN" else things[0].child("pobj")
    elif not complements:
        event.preposition, event.object = prepositional_object(verb)
    event.subject = event.subject and head_of(event.subject)
    event.object = event.object and head_of(event.object)
    return event


def state_event(word: Word, parse: Parse) -> Event | None:
    """A change told without a verb: "Poet dead at 82", "Gold up"."""
    head = word.head
    if word.lower not in lexicon.STATES | lexicon.DIRECTIONS:
        return None
    if word.lower in lexicon.STATES and word.dep == "acomp" and head.lemma == "be":
        subject, mode = subject_of(head), mode_of(head, parse)
    elif word.own_subject:
        subject, mode = word.own_subject, mode_of(word, parse)
    elif word.dep in ("amod", "advmod", "acl", "appos") and head.index < word.index and stands_alone(head):
        subject = head if word.lower in lexicon.STATES or head.tag[:2] == "NN" else None
        mode = POSSIBLE if is_asked(word, parse) else HAPPENED
    else:
        return None
    return Event(word, mode, head_of(subject)) if subject and mode is not None else None


def events_of(parse: Parse, passives: set[str]) -> list[Event]:
    mend_reports(parse)
    found = (verb_event(word, parse, passives) if word.is_verb else state_event(word, parse) for word in parse.words)
    return [event for event in found if event]

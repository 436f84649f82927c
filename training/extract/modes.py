"""Whether a verb in the teacher's parse states a fact, a possibility, a denial, or nothing."""

import lexicon
from parses import Parse, Word
from phrases import stands_alone, start_of

HAPPENED, POSSIBLE, DENIED = range(3)
FINITE = ("VBZ", "VBP", "VBD")


def is_asked(verb: Word, parse: Parse) -> bool:
    subject = verb.own_subject
    if subject and any(aux.index < subject.index for aux in verb.all("aux", "auxpass")):
        return True
    return next((word.text for word in parse.words[verb.index :] if parse.is_break(word)), "") == "?"


def is_negated(verb: Word, parse: Parse) -> bool:
    for negation in verb.all("neg"):
        if not any(word.lower in ("only", "just") for word in parse.words[negation.index + 1 : negation.index + 2]):
            return True
    if any(word.lower == "never" or (word.lower == "longer" and word.child("neg")) for word in verb.all("advmod")):
        return True
    arguments = verb.all("nsubj", "nsubjpass", "dobj")
    return any(w.lower in lexicon.NEGATIVES for a in arguments for w in (a, *a.all("det", "preconj")))


def is_conditional(verb: Word) -> bool:
    return any(mark.lower in lexicon.CONDITIONS for clause in verb.all("advcl") for mark in clause.all("mark"))


def is_planned(verb: Word) -> bool:
    if verb.lemma == "plan" or (verb.child("xcomp") and (verb.lemma in lexicon.PLANNING or verb.lower == "going")):
        return True
    if verb.lemma not in lexicon.EXPECTING or verb.tag not in ("VBN", "VBD") or verb.child("dobj", "ccomp"):
        return False
    dated = verb.lemma in lexicon.SCHEDULING and any(word.lower == "for" for word in verb.all("prep"))
    foreseen = verb.lemma in ("expect", "poise") or (verb.lemma == "see" and verb.child("advmod"))
    return bool(
        dated or foreseen or verb.child("xcomp", "oprd", "acomp") or any(w.is_infinitive for w in verb.children)
    )


def is_bare_sequel(verb: Word) -> bool:
    """In "X to cut jobs, raise capital", the second verb shares the first one's "to", "may" or "not"."""
    head = verb.head
    follows = verb.dep in ("conj", "dep", "advcl") and head.tag == "VB" and head.index < verb.index
    return follows and verb.lower == verb.lemma and not verb.own_subject and not verb.child("aux", "mark")


def conjunct_standing(verb: Word, parse: Parse) -> int | None:
    head = verb.head
    if not head.is_verb:
        return HAPPENED
    if verb.own_subject or verb.child("aux"):
        return HAPPENED if head.dep in ("ROOT", "xcomp") else standing(head, parse)
    if verb.tag == head.tag and verb.tag not in FINITE and not parse.has_comma(head, verb):
        return mode_of(head, parse)
    return HAPPENED if head.dep == "xcomp" and verb.tag == "VBZ" else standing(head, parse)


def complement_standing(verb: Word, parse: Parse) -> int | None:
    head = verb.head
    if verb.index < head.index or parse.has_comma(head, start_of(verb.own_subject or verb)):
        return HAPPENED
    tensed = head.is_verb and (verb.tag in FINITE or any(w.lower != "to" for w in verb.all("aux", "auxpass")))
    if not tensed and head.lemma not in lexicon.STATING:
        return None
    if head.lemma in lexicon.DENYING:
        return DENIED
    return HAPPENED if head.lemma in lexicon.REPORTING and mode_of(head, parse) == HAPPENED else POSSIBLE


def adverbial_standing(verb: Word, parse: Parse) -> int | None:
    head = verb.head
    if verb.own_subject:
        return HAPPENED if verb.child("mark") or standing(head, parse) is not None else None
    if verb.index < head.index:
        return None
    if verb.tag in FINITE:
        return standing(head, parse)
    if verb.tag == "VB" or verb.child("mark") or not parse.has_comma(head, verb):
        return None
    return mode_of(head, parse) if verb.tag == "VBG" else standing(head, parse)  # "Train crashes, killing 49"


def modifier_standing(verb: Word, parse: Parse) -> int | None:
    """The teacher often hangs a headline's main verb on its subject, or on a topic: "Rowing-Dane wins"."""
    noun = verb.head
    if not stands_alone(noun) or any(word.lower in ("the", "a", "an") for word in noun.all("det")):
        return None
    if verb.own_subject:
        return HAPPENED if any(word.text == "-" for word in parse.words[noun.index + 1 : noun.index + 2]) else None
    if parse.has_break(noun, verb):
        return None
    if verb.is_infinitive:
        return POSSIBLE if noun.tag != "NNS" else None
    return HAPPENED if verb.dep == "acl" and verb.tag != "VB" else None


def standing(verb: Word, parse: Parse) -> int | None:
    """The mode that a verb's place in the sentence gives it; None where it makes no statement."""
    head, dep, subject = verb.head, verb.dep, verb.own_subject
    near = verb.children + (subject.children if subject else [])
    if asking := {word.lower for word in near if word.tag in ("WRB", "WP", "WDT")}:
        if asking == {"when"} and dep == "advcl" and (verb.tag in ("VBD", "VBN") or parse.is_prose):
            return HAPPENED
        return POSSIBLE if dep == "ROOT" and is_asked(verb, parse) else None
    if any(mark.lower in lexicon.UNREAL_MARKS for mark in verb.all("mark")):
        return POSSIBLE
    if dep == "ROOT" or (subject and parse.has_break(head, start_of(subject)) and dep not in ("amod", "csubj")):
        return HAPPENED
    if is_bare_sequel(verb):
        return mode_of(head, parse)
    match dep:
        case "parataxis" | "dep":
            return HAPPENED
        case "conj":
            return conjunct_standing(verb, parse)
        case "ccomp":
            return complement_standing(verb, parse)
        case "advcl":
            return adverbial_standing(verb, parse)
        case "acl" | "relcl":
            return modifier_standing(verb, parse)
        case "xcomp" if head.lemma in lexicon.DENYING:
            return DENIED
        case "xcomp" if verb.is_infinitive and head.lemma not in lexicon.ACHIEVING:
            return None if standing(head, parse) is None else POSSIBLE
        case "pcomp" if subject and head.lower in ("after", "as"):
            return HAPPENED
    return None


def mode_of(verb: Word, parse: Parse) -> int | None:
    mode = standing(verb, parse)
    if mode is not None and is_negated(verb, parse):
        return DENIED
    modal = any(word.lower in lexicon.MODALS for word in verb.all("aux", "advmod") if word.index < verb.index)
    conditional = is_conditional(verb) and verb.lemma not in lexicon.STATING | {"threaten", "vow", "ask"}
    unreal = modal or conditional or is_planned(verb) or is_asked(verb, parse)
    return POSSIBLE if mode == HAPPENED and unreal else mode

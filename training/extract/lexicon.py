"""The classes of words that the rules for events name. Verbs are lemmas."""


def among(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Marks that end a clause, and words that unsettle one.
BREAKS = among(": ; - -- – — | . ! ?")
MODALS = among("will 'll wo would 'd could can ca may might must should shall to gonna almost nearly")
CONDITIONS = among("if unless")
NEGATIVES = among("no nobody none neither nothing")
UNREAL_MARKS = among("if unless until whether before once till so lest should")

# Verbs whose clause is reported as fact; and those that may instead have a scene: "video shows man running".
REPORTING = among(
    "say tell report show find confirm reveal admit announce claim warn learn discover allege rule insist acknowledge "
    "declare state testify prove disclose note conclude estimate add explain concede complain know indicate hear"
)
SAYINGS = among("yes no sorry goodbye farewell hello thanks")
PERCEIVING = among("show find hear")
# Verbs whose complement did not happen, did, and has yet to.
DENYING = among("deny dispute doubt fail refuse decline")
ACHIEVING = among("begin start continue keep manage stop resume force help admit finish quit end get catch spend use")
PLANNING = among("aim intend hope")
# Verbs whose complement is a statement even without a tense: "says talks stalled".
STATING = (REPORTING - PERCEIVING) | DENYING | among("fear believe think hope suggest predict suspect")
# Participles that tell an expectation: "set to win", "seen falling".
EXPECTING = among("set expect see poise slate schedule say suppose tip project forecast rumor believe think fear bind")
SCHEDULING = among("set slate schedule")

# Verbs that keep an object in the passive: "Veteran named chief". The teacher's lemma of "fined" is "fin".
NAMING = among(
    "name elect appoint award crown hand fine sentence vote deny grant offer ban suspend jail spare fin spar"
)
BECOMING = among("become remain turn go get plead stay prove")

# Changes told without a verb.
STATES = among("dead")
DIRECTIONS = among("up down higher lower")
ADVERB_PARTICLES = DIRECTIONS | among("away back")

# Prepositions that bring in what the verb acts on; verbs after which "in" does too; and verbs after which they mostly
# bring in a cause, a place or a level: "slips on debt fears".
OBJECT_PREPOSITIONS = among("for on with to at from into against over of about off onto upon toward towards through")
ARRIVING = among("arrive invest land result participate intervene believe engage")
CIRCUMSTANCES = among("on with at for over to from")
CHANGING = among(
    "rise fall gain drop slip climb jump surge soar tumble slide dip rally edge sink plunge slump ease advance die "
    "rebound retreat steady firm weaken strengthen end close open decline inch skid plummet dive"
)

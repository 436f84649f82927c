"""Invented headlines, whose labels follow from how they are put together.

Real candidates were labelled where the network was unsure, so they hold few of the plain cases.
"""

import random
from collections.abc import Iterator

# The event; who does it; the verb as "does", "do" and "done"; and to what.
CLAUSES = [
    ("Iran launches a missile", "Iran", "fires|fire|fired", "missile|new missile|two missiles"),
    ("Pakistan launches a missile", "Pakistan", "tests|test|tested", "missile|cruise missile"),
    ("Israel bombs Lebanon", "Israel", "strikes|strike|struck", "Lebanon|Beirut|southern Lebanon"),
    ("Turkey attacks Syria", "Turkey", "attacks|attack|attacked", "Syria|Aleppo"),
    ("Brazil raises interest rates", "Brazil", "raises|raise|raised", "rates|interest rates|key rate"),
    ("Canada cuts interest rates", "Canada", "lowers|lower|lowered", "rates|interest rates"),
    ("Russia expels diplomats", "Russia", "expels|expel|expelled", "diplomats|ten diplomats"),
    ("China imposes tariffs", "China", "imposes|impose|imposed", "tariffs|new tariffs"),
    ("Egypt arrests a journalist", "Egypt", "detains|detain|detained", "journalist|two reporters"),
    ("Ford recalls cars", "Ford", "recalls|recall|recalled", "cars|40,000 cars"),
    ("Apple sues Samsung", "Apple", "sues|sue|sued", "Samsung"),
    ("Nadal beats Djokovic", "Nadal", "beats|beat|beaten", "Djokovic"),
    ("Obama visits a country", "Obama", "visits|visit|visited", "Kenya|Cuba|Japan"),
    ("India holds an election", "India", "holds|hold|held", "election|general election"),
    ("Japan holds drills", "Japan", "holds|hold|held", "drills|naval drills"),
    ("parliament approves a budget", "Parliament", "passes|pass|passed", "budget|austerity budget"),
    ("rebels seize a city", "Rebels", "capture|capture|captured", "city|key northern city"),
    ("Mexico closes a border", "Mexico", "shuts|shut|shut", "border|southern border"),
]
CLAUSE_FRAMES = {
    "report": "{s} {does} {o}|{s} {does} {o}, officials say|{s} {does} {o} as {aside}|{s} {does} {o} again"
    "|{s} {does} {o} amid {worry}|{s} {does} {o} despite {worry}",
    "neither": "{s} {intends} to {do} {o}|{s} {intends} to {do} {o} as {aside}|{s} {modal} {do} {o}"
    "|{s} {modal} {do} {o} {soon}|{asks} {s} {do} {o}?|{asks} {s} {do} {o} {soon}?|{s} {pressed} to {do} {o}"
    "|What happens if {s} {does} {o}|{s} says it {modal} {do} {o}|{years} years after {s} {done} {o}, {aside}"
    "|{year}: {s} {does} {o}",
}
NOUNS = "earthquake|coup|flood|riot|explosion|blackout|massacre|tornado|wildfire|stampede|shooting|avalanche|mutiny"
NOUN_FRAMES = {
    "report": "{n} in {place}|{n} in {place} kills {few}|{few} dead in {place} {n}|{place} {n} injures {few}"
    "|Deadly {n} reported in {place}",
    "follow-up": "Death toll from {place} {n} rises to {few}|{place} mourns victims of {n}"
    "|What we know about the {place} {n}",
    "neither": "{place} {marks} {nth} anniversary of {n}|{place} {marks} anniversary of deadly {n}"
    "|A year after {n}, {aside}"
    "|{years} years after {place} {n}, {aside}|{years} years since the {n}|{place} {fears} {n}"
    "|Is {place} ready for a {n}?"
    "|Lessons from the {year} {n}|{year}: {n} in {place} kills {few}|How to survive a {n}"
    "|Remembering the {n} of {year}",
}
# These go on for days, and happen when they begin.
SPELLS = "lockdown|strike|curfew|boycott|blockade|trial|recount|walkout|evacuation|summit"
SPELL_FRAMES = {
    "report": "{n} {begins} in {place}|{sector} {n} {begins} as {aside}|{n} {begins} after {worry}"
    "|{place} {n} {begins}",
    "neither": "{n} looms as {aside}|{place} {fears} {n}|{place} averts {n}|{n} {modal} begin {soon}|{place} {n} ends",
}
# The event's subject, and how headlines name one.
HOLDERS = [
    ("a president", "Macron|Biden|Putin|President|Erdogan"),
    ("a pope", "Pope|Pope Francis"),
    ("a prime minister", "Modi|Netanyahu|Prime minister"),
    ("a governor", "Governor|Ohio governor"),
    ("a musician", "Madonna|Bob Dylan|Singer"),
]
FATES = [("dies", "dies", "death"), ("resigns", "resigns|quits|steps down", "resignation")]
FATE_FRAMES = {
    "report": "{s} {does}|{s} {does} as {aside}|{s} {does}, {other} says|{s} {does} at home",
    "neither": "{s} {tells} {noun} of {other}|{s} {tells} {other}'s {noun}|{s}'s {other} {does}|{other} to {s} {does}"
    "|{s} says {other} {does}|{s}: {toll}|{s}: {toll} in {place}|{s} {tells} {noun} of {place} {other}",
}
# A post in prose tells news in the past tense.
LATELY_FRAMES = {
    "report": "{s} {did} {lately}|{s} {did} {how} {lately}|{s} {did} {lately}, {other} says|{s} has {did} {how}",
    "neither": "{s} {did} {how} in {year}|{s} {did} {years} years ago|{s} nearly {did} {how}",
}
LATE_FATES = [
    ("dies", "died", "of pneumonia|of a stroke|of lung cancer|of heart failure|at home"),
    ("resigns", "resigned", "in disgrace"),
]
MEASURES = [
    ("stocks fall", "stocks|shares", "fall|slide|plunge|sink"),
    ("stocks rise", "stocks|shares", "rise|rally|jump"),
]
MEASURE_FRAMES = {
    "report": "{s} {does} as {aside}|{s} {does} on {worry}|{region} {s} {does}|{region} {s} {does} as {aside}",
    "neither": "{sector} {s} {does}|{sector} {s} {does} as {aside}|{sector} {s} {does} on {worry}|{firm} {s} {does}",
}
BANS = [
    ("a court bans Obama", "Court", "Obama"),
    ("a judge bans Biden", "Judge", "Biden"),
    ("FIFA bans Blatter", "FIFA", "Blatter"),
]
BAN_FRAMES = {
    "report": "{s} bans {o} for life|{s} bans {o} for {years} years|{s} bans {o} from {sector} events",
    "neither": "{s} {bars} {o} from {acting} {sector} {scheme}|{s} {bars} {o} from {acting} {scheme} in {place}",
}
# Who attacks, its people, whom, and that country's cities.
FOES = [
    ("Turkey", "Turkish", "Syria", "Syria|Aleppo|Idlib"),
    ("India", "Indian", "Pakistan", "Pakistan|Lahore|Karachi"),
    ("Iran", "Iranian", "Iraq", "Iraq|Erbil|Basra"),
    ("France", "French", "Libya", "Libya|Benghazi|Misrata"),
]
FOE_FRAMES = {
    "report": "{of} {arms} {hit} {o}|{of} {arms} {hit} {o}, killing {few}|{of} {raid} on {o} kills {few}"
    "|{of} {raid} kills {few} in {o}|{few} killed in {of} {raid} on {o}|{s} launches {raid} on {o}",
    "neither": "{s} {intends} to strike {o}|{o} {fears} {of} {raid}|{s} sends {arms} to {o}"
    "|{o} shoots down {of} plane|{s} denies {raid} on {o}|{raid} on {s} came from {o}",
}
FILLERS = {
    "lately": "on Monday|on Friday|on Saturday|Tuesday|last night|this morning",
    "arms": "missiles|drones|jets|warplanes|forces|shells",
    "hit": "hit|strike|pound|bomb|attack",
    "raid": "strike|air strike|attack|missile strike|drone attack|air raid|barrage",
    "aside": "tensions grow|talks stall|investors wait|doubts linger|the region watches|questions remain",
    "worry": "protests|warnings|inflation fears|failed talks|weak data",
    "intends": "threatens|vows|plans|prepares|refuses|seeks|wants|hopes|aims|promises|fails",
    "pressed": "urged|expected|poised|likely|unlikely|ready|asked",
    "modal": "may|could|might|will not|would|should",
    "asks": "Will|Should|Can|Could|Would",
    "soon": "next month|soon|this year|on Friday",
    "years": "Five|Two|20|Thirty|25",
    "year": "1964|1987|1995|2004|2011",
    "place": "Peru|Kenya|Ohio|Turkey|Manila|Lagos|Greece|Nepal|Texas",
    "few": "12|five|dozens|40|three",
    "marks": "marks|remembers|observes|commemorates",
    "nth": "first|fifth|20th|50th",
    "fears": "fears|braces for|warns of|prepares for|risks",
    "begins": "begins|starts|gets under way|kicks off",
    "sector": "Tech|Bank|Airline|Energy|Drug|Mining|Retail|Auto|Defense|Solar|Biotech|Software"
    "|Steel|Casino|Housing|Pharma|Gaming|Cannabis|Insurance|Shipping|Luxury|Telecom|Utility|Meme|Fintech",
    "region": "World|Asian|European|U.S.|Global",
    "firm": "Boeing|Tesla|Nokia|Netflix",
    "other": "aide|minister|envoy|cardinal|adviser|ally|spokesman",
    "tells": "announces|confirms|accepts|demands|laments|reports",
    "toll": "Many dead after strike|Dozens dead|Dead and wounded after shelling|Three dead, more missing",
    "bars": "bars|prohibits|blocks",
    "acting": "cutting|closing|enforcing|scrapping|expanding",
    "scheme": "funding|rules|grants|plan",
}


def cases() -> Iterator[tuple[str, str, str]]:
    """An event, a headline and its label."""
    rng = random.Random(1)

    def fill(event: str, frames: dict[str, str], times: int = 1, **own: str) -> Iterator[tuple[str, str, str]]:
        for label, choices in frames.items():
            for frame in choices.split("|") * 2 * times:
                text = frame.format(**{key: rng.choice(words.split("|")) for key, words in (FILLERS | own).items()})
                text = text[0].upper() + text[1:]
                yield (
                    event,
                    " ".join(w[0].upper() + w[1:] for w in text.split()) if rng.random() < 0.25 else text,
                    label,
                )

    for event, subject, verb, objects in CLAUSES:
        does, do, done = verb.split("|")
        yield from fill(event, CLAUSE_FRAMES, s=subject, does=does, do=do, done=done, o=objects)
    for nouns, frames in [(NOUNS, NOUN_FRAMES), (SPELLS, SPELL_FRAMES)]:
        for noun in nouns.split("|"):
            yield from fill(("an " if noun[0] in "aeiou" else "a ") + noun, frames, n=noun)
    for holder, names in HOLDERS:
        for fate, does, noun in FATES:
            yield from fill(f"{holder} {fate}", FATE_FRAMES, 2, s=names, does=does, noun=noun)
        for fate, did, how in LATE_FATES:
            yield from fill(f"{holder} {fate}", LATELY_FRAMES, 4, s=names, did=did, how=how)
    for event, subjects, does in MEASURES:
        yield from fill(event, MEASURE_FRAMES, 10, s=subjects, does=does)
    for event, subject, banned in BANS:
        yield from fill(event, BAN_FRAMES, 5, s=subject, o=banned)
    for foe, people, country, places in FOES:
        for verb in ("strikes", "bombs", "attacks"):
            yield from fill(f"{foe} {verb} {country}", FOE_FRAMES, s=foe, of=people, o=places)

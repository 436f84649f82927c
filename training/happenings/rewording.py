"""Puts a labelled event in other words, or changes it, so that a network learns what bears on a label."""

import csv
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
HOME = "the United States"
SHARE_REWORDED, SHARE_PLACED, SHARE_MISPLACED, SHARE_CHANGED = 0.55, 0.3, 0.25, 0.3


@cache
def wordings() -> dict[str, list[str]]:
    by_event = defaultdict(list)
    with (HERE / "wordings.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            by_event[row["event"]].append(row["wording"])
    return by_event


@cache
def countries() -> dict[str, str]:
    """Of the countries themselves, and of America's states."""
    lines = (HERE.parent.parent / "data/knowledge/places.tsv").read_text().splitlines()
    within = dict(line.split("\t") for line in lines if line.count("\t") == 1)
    regions = sorted({region for region in within.values() if region in within})
    states = {region: HOME for region in regions if within[region] == "united states"}
    continents = {region for region in regions if within[region] not in within}
    nations = {region: region.title() for region in regions if within[region] in continents}
    return nations | states | {"u.s": HOME, "united states": HOME}


def country_named(text: str) -> str | None:
    words = re.findall(r"[a-z]+(?:\.[a-z])?", text.lower())
    named = {countries().get(name) for name in [*words, *map(" ".join, zip(words, words[1:], strict=False))]} - {None}
    return named.pop() if len(named) == 1 else None


@cache
def halves(event: str) -> tuple[str, str] | None:
    """A clause's subject and the rest, or a noun and its place."""
    found = re.fullmatch(r"(.*?\S) ((?:is|are|in|win|lose|beat|[a-z]+[^su' ]s)(?: .*)?)", event)
    return (found[1], found[2]) if found and found[1] not in ("a", "an", "the") else None


@cache
def siblings(event: str) -> list[str]:
    """Those with the same subject or place, or the same deed by another name. Made-up ones would give a label away."""
    own = halves(event)
    return [
        other
        for other in wordings()
        if own and (theirs := halves(other)) and other != event
        if (own[0] == theirs[0] and not own[1].startswith("in "))
        or (own[1] == theirs[1] and (own[1].startswith("in ") or not (own[0].islower() or theirs[0].islower())))
    ]


def stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{4,}", text.lower())}


def other_event(event: str, text: str) -> str | None:
    """A sibling of whose own words the post has none, and so is all but sure not to report."""
    known, told = stems(event), stems(text)
    others = [other for other in siblings(event) if (own := stems(other) - known) and not own & told]
    return random.choice(others) if others else None


def reword(event: str, text: str, label: str) -> tuple[str, str]:
    """The event and its label for this post."""
    if label != "neither" and random.random() < SHARE_CHANGED and (changed := other_event(event, text)):
        event, label = changed, "neither"
    has_no_place = event.islower() and " in " not in event and "|" not in event
    if event in wordings() and random.random() < SHARE_REWORDED:
        event = random.choice(wordings()[event])
    if not has_no_place or not (country := country_named(text)) or random.random() > SHARE_PLACED:
        return event, label
    other = random.choice([HOME, random.choice(sorted(set(countries().values())))])
    if other != country and random.random() < SHARE_MISPLACED:
        return f"{event} in {other}", "neither"
    return f"{event} in {country}", label

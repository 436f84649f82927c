"""Merge public lists of names into the two tables from which the built-in knowledge base is compiled.

    merge_sources.py KB_FOLDER data/knowledge OUTPUT_FOLDER

Sources are read from the most trusted to the least. Fame is 0.7 or more only for well_known.tsv.
"""

import csv
import gzip
import json
import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

HERE = Path(__file__).parent
HIGHEST_DERIVED_FAME = 0.69
COMPANY_SUFFIX = re.compile(
    r",? (Inc|Corp|Corporation|Company|Co|Ltd|Limited|plc|PLC|LLC|AG|SA|NV|Group|Holdings?)\.?$"
)
TITLED = re.compile(
    r"(President|Prime Minister|Senator|Governor|Mayor|Congressman|Chancellor|Judge|General|Coach|Sir|Dr\.?|Mr\.?) "
)
CLUB_SUFFIX = re.compile(r" (A\.?)?F\.?C\.?$")


def key(name: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"[.'’]", "", plain))).removeprefix("the ")


def bare(name: str) -> str:
    return re.sub(r" \(.*\)$", "", name)


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines() if line and not line.startswith("#")]


def lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode(errors="replace").splitlines()


@dataclass
class Entity:
    name: str
    type: str
    fame: float
    aliases: list[str] = field(default_factory=list)


class Merger:
    def __init__(self, sources: Path, lists: Path) -> None:
        self.sources = sources
        tree = rows(sources / "dbpedia-classes.tsv")[1:]
        self.parents = {row[0][4:]: row[2].split(":")[1] for row in tree if row[0].startswith("dbo:")}
        self.words = {row[0] for part in ("nouns", "verbs") for row in rows(lists / f"wordnet_{part}.tsv")}
        self.words |= {row[0] for row in rows(lists / "demonyms.tsv")}
        self.occupations = {word: row[0] for row in rows(HERE / "occupations.tsv") for word in row[1].split(", ")}
        self.entities: dict[str, Entity] = {}
        self.by_key: dict[tuple[str, str], Entity] = {}
        self.contemporaries: list[Entity] = []
        self.reserved: set[str] = set()

    def under(self, name: str, ancestor: str) -> bool:
        return name == ancestor or (name in self.parents and self.under(self.parents[name], ancestor))

    def family(self, name: str) -> str:
        return next((top for top in ("Person", "Place", "Organisation", "Work") if self.under(name, top)), "")

    def common(self, name: str) -> bool:
        """Whether a name could be no more than capitalised words."""
        words = key(name).split()
        return len(words) <= 2 and all(
            w in self.words or w.removesuffix("s") in self.words or len(w) < 3 for w in words
        )

    def add(self, name: str, type: str, fame: float, aliases: tuple[str, ...] = ()) -> Entity | None:
        family = self.family(type)
        if known := self.by_key.get((key(name), family)):
            if known.fame <= HIGHEST_DERIVED_FAME:
                known.fame = max(known.fame, fame)
                if self.under(type, known.type) and (known.type == family or fame >= 0.25):
                    known.type = type
            return known
        taken = key(bare(name)) in self.reserved and family != "Work"
        one_word = " " not in key(bare(name))
        if taken or len(name) > 60 or len(key(name)) < 3 or (one_word and family != "Work" and self.common(bare(name))):
            return None
        if family == "Person" and TITLED.match(name):
            return None
        if one_word and family == "Person":
            fame = min(fame, 0.15) if fame < 0.55 else fame
        unique = name if name not in self.entities else f"{name} ({family.lower() or 'other'})"
        usable = [a for a in aliases if key(a) not in self.reserved and " " in key(a) and not self.common(a)]
        entity = self.entities[unique] = self.by_key[key(name), family] = Entity(unique, type, fame, usable)
        return entity

    def add_well_known(self) -> None:
        for type, fame, names in rows(HERE / "well_known.tsv"):
            assert type == "Thing" or type in self.parents, type
            for group in names.split("; "):
                name, *aliases = group.split("=")
                last = name.split()[-1]
                aliases = [{"+": last, "~": "~" + last}.get(alias, alias) for alias in aliases]
                entity = self.entities[name] = Entity(name, type, float(fame), aliases)
                for alias in (name, *(alias for alias in aliases if alias[0] != "~")):
                    self.by_key[key(alias), self.family(type)] = entity
                    self.reserved.add(key(bare(alias)))

    def add_pantheon(self) -> None:
        for row in csv.DictReader(lines(self.sources / "pantheon.tsv.gz"), delimiter="\t"):
            fame = min(HIGHEST_DERIVED_FAME, max(0.3, (math.log10(1 + float(row["PageViewsEnglish"])) - 4) / 5))
            entity = self.add(row["name"], self.occupations.get(row["occupation"].lower(), "Person"), fame)
            if entity and row["birthyear"].isdigit() and int(row["birthyear"]) >= 1930:
                self.contemporaries.append(entity)

    def add_surnames(self) -> None:
        """Lets a rare surname stand for the one famous person of our time who bears it."""
        bearers = Counter(name.split()[-1] for name, _ in self.by_key if name)
        famous = Counter(key(entity.name).split()[-1] for entity in self.contemporaries)
        for entity in self.contemporaries:
            *given, surname = key(entity.name).split()
            if len(given) == 1 and len(surname) > 4 and famous[surname] == 1 and bearers[surname] <= 2:
                if surname not in self.words and surname not in self.reserved:
                    entity.aliases.append("~" + surname)

    def add_wikidata(self) -> None:
        for item in json.loads("\n".join(lines(self.sources / "wikidata-names.json.gz"))).values():
            # The first word that names a kind decides: "American singer and actor".
            words = re.findall(r"[\w-]+", re.split(r" (?:in|of|by|from|for) ", item["description"] or "")[0].lower())
            phrases = [phrase for i, word in enumerate(words) for phrase in (" ".join(words[i : i + 2]), word)]
            types = [self.occupations[phrase] for phrase in phrases if phrase in self.occupations]
            people = [type for type in types if self.under(type, "Person")]
            if types and item["label"] and item["label"][0].isupper():
                self.add(item["label"], people[0] if people else types[-1], 0.4, tuple(item["alternatives"]))

    def add_dbpedia(self) -> None:
        classes = {name.lower(): name for name in self.parents} | {"officeholder": "Politician"}
        for line in lines(self.sources / "dbpedia-instance-types.tsv.gz"):
            resource, snake = line.split("\t")
            name, type = unquote(resource).replace("_", " "), classes.get(snake.replace("_", ""))
            if type and "  " not in name and type not in ("Single", "TelevisionEpisode", "RaceHorse", "MusicGenre"):
                firm = self.under(type, "Company") or self.under(type, "SportsTeam")
                short = CLUB_SUFFIX.sub("", COMPANY_SUFFIX.sub("", name)) if firm else name
                if entity := self.add(name, type, 0.25 if bare(name) == name else 0.03):
                    self.add_short_name(entity, short)

    def add_short_name(self, entity: Entity, short: str) -> None:
        if key(short) not in self.reserved and not self.common(short) and (key(short), "Place") not in self.by_key:
            if short != entity.name and self.by_key.setdefault((key(short), "Organisation"), entity) is entity:
                entity.aliases.append(short)

    def phoenix(self, file: str) -> Iterator[tuple[str, str]]:
        """Each actor's first name, with the codes and dates that follow it."""
        text = "\n".join(line.split(";")[0] for line in lines(self.sources / file) if not line.startswith("#"))
        for name, rest in re.findall(r"^([A-Z][^\s\[]*)(.*(?:\n[+\t].*)*)", text, re.MULTILINE):
            yield name.replace("_", " ").strip().title(), rest

    def add_phoenix(self) -> None:
        for name, codes in self.phoenix("Phoenix.International.actors.txt.gz"):
            short = COMPANY_SUFFIX.sub("", name)
            if "[MNC" in codes and not re.search(r"\d{6}", codes) and not self.common(short):
                self.add(short, "Company", 0.25)
        for name, codes in self.phoenix("Phoenix.Countries.actors.txt.gz"):
            if (
                re.search(r"GOV\w* (>|\d{6}-)[01]\d{5}", codes)
                and 2 <= len(name.split()) <= 3
                and not self.common(name)
            ):
                self.add(name, "Politician", 0.2)

    def add_freebase(self) -> None:
        def names(file: str) -> list[str]:
            return [
                name for name in lines(self.sources / f"freebase.{file}.txt.gz") if re.fullmatch(r"[A-Z][ -ɏ]+", name)
            ]

        people = {"Athlete": names("sports.pro_athlete"), "Politician": names("government.politician")}
        everyone = [name.split() for group in people.values() for name in group]
        firsts, lasts = Counter(words[0] for words in everyone), Counter(words[-1] for words in everyone)
        both = set(people["Athlete"]) & set(people["Politician"])
        for type, group in people.items():
            for name in group:
                words = name.split()
                if len(words) == 2 or (len(words) == 3 and "." not in name):
                    # A name that many must bear links only where the post gives the same role.
                    shared = name in both or firsts[words[0]] * lasts[words[-1]] > 0.05 * len(everyone)
                    known = self.by_key.get((key(name), "Person"))
                    if not (known and shared):
                        self.add(name, type, 0 if shared or self.common(name) else 0.08)
        for file, type in (
            ("sports.sports_team", "SportsTeam"),
            ("government.government_agency", "GovernmentAgency"),
            ("award.award", "Award"),
        ):
            for name in names(file):
                if 2 <= len(name.split()) <= 4 and not self.common(name):
                    self.add(name, type, 0.08)


def main(sources: str, lists: str, output: str) -> None:
    merger = Merger(Path(sources), Path(lists))
    merger.add_well_known()
    merger.add_pantheon()
    merger.add_wikidata()
    merger.add_dbpedia()
    merger.add_phoenix()
    merger.add_freebase()
    merger.add_surnames()
    with open(Path(output, "classes.csv"), "w", newline="") as file:
        csv.writer(file).writerows([("class", "parent"), *merger.parents.items()])
    with open(Path(output, "names.csv"), "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("name", "class", "fame", "aliases"))
        writer.writerows((e.name, e.type, f"{e.fame:.2f}", "|".join(e.aliases)) for e in merger.entities.values())


if __name__ == "__main__":
    main(*sys.argv[1:])

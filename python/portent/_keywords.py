"""The library's messages name options as flags. Python's callers know them as keywords."""

import keyword
import re

_SHORT = {"o": "output", "n": "n"}
_PIECES = re.compile(
    r"""
    "[^"\n]*"                                   # The user's own text stays as it is,
    | portent\ run\ INPUT\ -o\ (?P<study>.+)    # and a whole command becomes a call.
    | (?<![^\s(]) (?:--(?P<long>[a-z]+(?:-[a-z]+)*) | -(?P<short>[on])) (?![\w-]|\.\w)
      (?:\ (?P<value>"[^"\n]*" | -?\d[\w:]* | [dm][dm]y\b))?
    """,
    re.VERBOSE,
)


def as_keyword(key: str) -> str:
    return f"{key}_" if keyword.iskeyword(key) else key


def _reword(match: re.Match[str]) -> str:
    if match["study"]:
        return f"portent.run(INPUT, {match['study']!r})"
    if not match["long"] and not match["short"]:
        return match[0]
    name = _SHORT[match["short"]] if match["short"] else as_keyword(match["long"].replace("-", "_"))
    if (value := match["value"]) is None:
        return name
    return f"{name}={value}" if re.fullmatch(r'".*"|-?\d+', value) else f'{name}="{value}"'


def in_keywords(message: str) -> str:
    """Turns "--min-sup 0 is out of range" into "min_sup=0 is out of range"."""
    return _PIECES.sub(_reword, message)

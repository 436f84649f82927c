import html
from typing import Any


class Episode(dict[str, Any]):
    """The keys of `portent explain --json`, also as attributes. In a notebook it shows its timeline."""

    def __init__(self, explanation: dict[str, Any], timeline: str) -> None:
        super().__init__(explanation)
        self._timeline = timeline

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __repr__(self) -> str:
        return "\n".join([self["sentence"], self["verdict"], *(edit["words"] for edit in self["edits"])])

    def timeline(self) -> str:
        """An SVG picture with a lane for each event. Hits are joined, and misses are hollow."""
        return self._timeline

    def _repr_html_(self) -> str:
        lines = [self["verdict"], *self["reading"], *(edit["words"] for edit in self["edits"])]
        below = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
        return f"<p><b>{html.escape(self['sentence'])}</b></p>{self.timeline()}{below}"

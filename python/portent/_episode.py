import datetime
import html
from typing import Any

WIDTH, MARGIN = 720, 12
UPPER, LOWER = 30, 76
HIT, OTHER = "#c4461c", "#8a8f98"


def _position(time: str | int) -> float:
    return (
        time
        if isinstance(time, int)
        else datetime.datetime.fromisoformat(time).replace(tzinfo=datetime.UTC).timestamp()
    )


class Episode(dict[str, Any]):
    """The keys of `portent explain --json`, also as attributes. In a notebook it draws its timeline."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __repr__(self) -> str:
        return f"{self['sentence']}\n{self['verdict']}"

    def timeline(self) -> str:
        """An SVG picture with a lane for each event. Hits are joined, and misses are hollow."""
        times = sorted(self["antecedent_times"] + self["consequent_times"], key=_position)
        first, span = _position(times[0]), max(1, _position(times[-1]) - _position(times[0]))

        def x(time: str | int) -> str:
            return f"{MARGIN + (WIDTH - 2 * MARGIN) * (_position(time) - first) / span:.1f}"

        def label(text: object, left: int, y: int, anchor: str = "start") -> str:
            return (
                f'<text x="{left}" y="{y}" text-anchor="{anchor}" fill="currentColor">{html.escape(str(text))}</text>'
            )

        def dot(time: str | int, y: int, paint: str) -> str:
            return f'<circle cx="{x(time)}" cy="{y}" r="4" {paint}><title>{time}</title></circle>'

        parts = [
            label(self["antecedent_words"], MARGIN, UPPER - 14),
            label(self["consequent_words"], MARGIN, LOWER + 24),
            label(f"{times[0]} to {times[-1]}", WIDTH - MARGIN, LOWER + 24, "end"),
        ]
        for lane, y in (("antecedent_times", UPPER), ("consequent_times", LOWER)):
            parts += [f'<path d="M{x(time)} {y - 5}v10" stroke="{OTHER}"/>' for time in self[lane]]
        parts += [dot(miss["antecedent_time"], UPPER, f'fill="white" stroke="{OTHER}"') for miss in self["misses"]]
        for hit in self["hit_times"]:
            start, end = hit["antecedent_time"], hit["consequent_time"]
            parts.append(f'<path d="M{x(start)} {UPPER}L{x(end)} {LOWER}" stroke="{HIT}"/>')
            parts += [dot(start, UPPER, f'fill="{HIT}"'), dot(end, LOWER, f'fill="{HIT}"')]
        size = f'viewBox="0 0 {WIDTH} {LOWER + 32}" width="{WIDTH}" font-family="sans-serif" font-size="13"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'

    def _repr_html_(self) -> str:
        return f"<p><b>{html.escape(self['sentence'])}</b></p>{self.timeline()}<p>{html.escape(self['verdict'])}</p>"

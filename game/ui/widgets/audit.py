"""A record of the text that one frame shows, and of what is wrong with its layout."""

from dataclasses import dataclass, field

from pygame import Rect


@dataclass(frozen=True, slots=True)
class Shown:
    text: str
    ink: tuple[Rect, ...]  # in pixels, one for each line that can be seen
    layer: int


@dataclass
class Audit:
    shown: list[Shown] = field(default_factory=list)
    noted: list[str] = field(default_factory=list)
    layer: int = 0  # text may overlap that of other layers, as a tooltip does

    def note(self, fault: str, text: str) -> None:
        self.noted.append(f"{fault}: {text[:80]!r}")

    def faults(self) -> list[str]:
        """Each starts with `ellipsised`, `clipped`, `off-screen` or `overlapping`."""
        owners = [index for index, shown in enumerate(self.shown) for _ in shown.ink]
        lines = [line for shown in self.shown for line in shown.ink]
        touching = {(a, owners[b]) for a, line in zip(owners, lines, strict=True) for b in line.collidelistall(lines)}
        pairs = [(self.shown[a], self.shown[b]) for a, b in sorted(touching) if a < b]
        return self.noted + [
            f"overlapping: {a.text[:40]!r} and {b.text[:40]!r}" for a, b in pairs if a.layer == b.layer
        ]

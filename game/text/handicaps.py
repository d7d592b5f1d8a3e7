"""A handicap in words."""

from game.text.numbers import signed


def handicap_text(health: int, attack: int) -> str:
    """`+3 health, +1 Attack`, from what is added to each."""
    parts = [f"{signed(change)} {what}" for change, what in ((health, "health"), (attack, "Attack")) if change]
    return ", ".join(parts) or "no change"

"""Migrations of stored JSON from one format to the next. See `storage.Format`."""

from typing import Any


def unchanged(data: Any) -> Any:
    """For a kind whose data reads the same in the next format."""
    return data


def name_first_edition(data: Any) -> Any:
    """From format 1 of a save, a replay or an autosave, whose levels are all of the first edition.

    One number, `counter`, served every order. The numbers that format 2 adds default to the first edition's.
    """
    match = data.get("extra", {}).get("match", {})  # a duel's save also holds the arenas of its later bouts
    for level in (data["level"], *match.get("terms", {}).get("arenas", ())):
        numbers = level.setdefault("rules", {}).setdefault("numbers", {})
        numbers["edition"] = 1
        if "counter" in numbers:
            numbers |= dict.fromkeys(("fend_counter", "trick_counter", "set_up_counter"), numbers.pop("counter"))
    return data


def ambience_follows_volume(data: Any) -> Any:
    """From format 1 of the settings, which had one volume: a game that was silenced stays silent."""
    return {"ambience": data["volume"]} | data if "volume" in data else data


def forgiving_and_not_outfitted(data: Any) -> Any:
    """From format 1 of the progress, which had no money, items, injuries or deeds.

    The purse and the spare items depend on the campaign's file, so `modes/campaign/outfit.py` adds them.
    """
    won = data.get("victories", [])
    for member in data["band"]:
        falls = sum(member["name"] in victory.get("fallen", ()) for victory in won)
        member["deeds"] = {"victories": len(won), "falls": falls}
    untold = {"battle": won[-1]["battle"], "won": True} if data.get("untold") and won else None
    return data | {"difficulty": "forgiving", "outfitted": False, "untold": untold}

"""The names of the rules' editions."""

ORDINALS = {1: "first", 2: "second"}


def edition_name(edition: int) -> str:
    """`second edition`. A save may carry rules of an edition that this version has no name for."""
    return f"{ORDINALS[edition]} edition" if edition in ORDINALS else f"edition {edition}"

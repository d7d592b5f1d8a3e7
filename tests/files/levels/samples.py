import re

from game.files import levels
from tests.paths import FIXTURES

TYPED = (FIXTURES / "format-1/level.toml").read_text(encoding="utf-8")
CLEAN = levels.parse(TYPED).faultless()


def edited(*changes):
    text = TYPED
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
VARIANTS = {
    **{encoding: TYPED.encode(encoding) for encoding in ENCODINGS},
    "crlf": TYPED.replace("\n", "\r\n"),
    "cr": TYPED.replace("\n", "\r"),
    "indented": TYPED.replace("\n", "\n\t  "),
    "blank lines": edited("'''\n#", "'''\n\n \n#", "~\n'''", "~\n\n\n'''"),
    "first row on the key's line": re.sub("'''\n  ", "'''", TYPED.replace("\n", "\n  "), count=1),
    "trailing spaces": TYPED.replace("\n", " \t\n"),
    "keys": edited("round_limit", "Round Limit", "off_hand", '"Off-Hand"', "[rules]", "[RULES]", "armour", "armor"),
    "tables": TYPED.replace("[fighters", "[Fighters"),
    "tables in two spellings": edited("[[fighters]]", "[[Fighters]]"),
    "values": edited('"red"', '"RED"', "true", "True", '"hold"', '" Hold"', '"X"', '"x"', "= 12", "= 12.0"),
    "weapons": edited("short-sword", "Short Sword", '"glaive"', '"GLAIVE"', "pike:10/mace", "Pike 10 / Mace, 1H"),
    "quoted": edited("= 12", '= "12"', "[8, 3]", '["8", "3"]', "true", '"True"', "open = 1", 'open = "+1"'),
    "full-width letters": edited(
        '"red"', '"ｒｅｄ"', "rapier", "ｒａｐｉｅｒ", "stance", "ｓｔａｎｃｅ", "...T", "...Ｔ"
    ),
    "no-break spaces": TYPED.replace(" = ", "\xa0=\xa0").replace("\n", "\n\xa0\xa0"),
    "code fence": f"```toml\n{TYPED}```\n",
    "tiles": edited("...T", "...t", ",O,", ",o,"),
    "notation": edited('"rapier"\noff_hand = "dagger"', '"rapier + dagger"', 'd"\nshield = true', 'd+Shield"'),
    "rows as a list": re.sub("'''(.*)'''", lambda found: str(found[1].split()), TYPED, flags=re.DOTALL),
}

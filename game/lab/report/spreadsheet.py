"""A report as CSV: one row for each batch."""

import csv
import io

from game.errors import printable
from game.lab.report.results import BatchResult, Report, result_json
from game.lab.variations import value_text
from game.rules.level import SIDES

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")
_AS_IN_JSON = ("draws", "timeouts", "mean_rounds", "median_rounds", "round_limit", "fighter_rounds")


def to_csv(report: Report) -> str:
    rows = [_row(report, result) for result in report.results]
    blows = sorted({blow for result in report.results for blow in result.tally.hits})
    for row, result in zip(rows, report.results, strict=True):
        row |= {f"{blow.side}_{blow.weapon}_hits_at_{blow.distance}": result.tally.hits[blow] for blow in blows}
        curve = result.standing(result.focus_side)
        row |= {f"{result.focus_side}_stands_{round_}": chance for round_, chance in enumerate(curve, 1)}
    header = list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(escape_cell, header))
    writer.writerows([escape_cell(row.get(column, "")) for column in header] for row in rows)
    return text.getvalue()


def csv_file(text: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel reads a CSV file in the local code page."""
    return text.encode("utf-8-sig", errors="replace")


def _row(report: Report, result: BatchResult) -> dict[str, object]:
    data = result_json(result)
    row: dict[str, object] = {"level": report.title}
    row |= {name: value_text(value) if isinstance(value, bool) else value for name, value in result.cell.values.items()}
    row |= {"seed": report.seed, "battles": data["battles"]}
    for side in SIDES:
        low, high = data[f"{side}_interval"]
        row |= {
            f"{side}_band": data["bands"][side],
            f"{side}_commander": data["commanders"][side],
            f"{side}_wins": data["wins"][side],
            f"{side}_rate": data[f"{side}_rate"],
            f"{side}_low": low,
            f"{side}_high": high,
            f"{side}_survivors": data["survivors"][side],
        }
    return row | {key: data[key] for key in _AS_IN_JSON}


def escape_cell(value: object) -> object:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula. Floats are rounded to 4 places."""
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
    return round(value, 4) if isinstance(value, float) else value

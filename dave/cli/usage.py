"""`dave usage`"""

import asyncio
import csv
import io
import sys
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, TypeVar

import typer
from sqlalchemy import Connection

from dave.cli.output import JsonOption, print_json, print_table
from dave.settings import Settings
from dave.store import Database, reports

Result = TypeVar("Result")
Rows = Sequence[Mapping[str, object]]

app = typer.Typer(add_completion=False, rich_markup_mode=None)

_USUAL_GROUPS: list[reports.Grouping] = ["day", "model"]
_TOTALS = ("calls", "heard", "unheard", "input_tokens", "output_tokens", "cost", "charged")
_BALANCES = ("account", "balance", "granted", "charged", "sound")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="A day in UTC, included.")]


@app.command()
def usage(
    by: Annotated[
        list[reports.Grouping] | None,
        typer.Option(help="Repeat to combine; day and model by default. `cause` is of unheard calls."),
    ] = None,
    since: Day = None,
    until: Day = None,
    audit: Annotated[bool, typer.Option("--audit", help="Check that each balance is grants less charges.")] = False,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Report model calls: what they cost the operator beside what players were charged, both in credits."""
    if as_json and as_csv:
        raise typer.BadParameter("choose one of --json and --csv")
    if audit and (by or since or until):
        raise typer.BadParameter("--audit covers every account since the start, so takes no --by, --since or --until")
    if audit:
        columns: Sequence[str] = _BALANCES
        rows: Rows = [{name: getattr(balance, name) for name in columns} for balance in _read(reports.audit)]
    else:
        groups = tuple(dict.fromkeys(by or _USUAL_GROUPS))
        columns = (*groups, *_TOTALS)
        rows = _read(
            lambda connection: reports.totals(connection, groups, since and since.date(), until and until.date())
        )

    if as_csv:
        _print_csv(columns, rows)
    else:
        (print_json if as_json else print_table)(rows)
    if audit and (unsound := sum(not row["sound"] for row in rows)):
        raise SystemExit(f"{unsound} of {len(rows)} balances do not equal grants less charges.")


def _read(query: Callable[[Connection], Result]) -> Result:
    settings = Settings()
    settings.require_database()

    async def opened() -> Result:
        async with Database.open(settings) as db:
            return await db.read(query)

    return asyncio.run(opened())


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_inert(row[name]) for name in columns] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 names as a legacy code page.
    sys.stdout.buffer.write(text.getvalue().encode("utf-8-sig"))


def _inert(cell: object) -> object:
    """Players choose their names and own-key models, and a spreadsheet would run one that looks like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

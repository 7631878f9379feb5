"""After a soak: the server's books beside what the provider and the players saw. Yields each thing that is wrong."""

import json
from collections import Counter

from bench.soaking.script import calls_named_in, line_for
from tests.support.server import run_dave

PRICE = 2  # of the stand-in's 100 tokens in and 20 out on the model "paid", rounded up
_NOTEBOOK_TURNS = 24


async def check_books(clients, script, record, *, account_cap, total_cap):
    wrong = list(record.complaints)
    exports = {client: await client.get("/v1/account/export") for client in clients}
    heard = {}
    for client, export in exports.items():
        rows = [row for row in reversed(export["usage"]) if row["purpose"] == "turn"]
        wrong += _check_money(client.player, export["account"]["balance"], rows)
        wrong += _check_notebook(client.player, export["campaigns"][0], rows, script)
        heard |= {int(row["request_id"]): row for row in rows if row["status"] == "heard"}
    wrong += [f"errand {errand} was acknowledged and lost" for errand in record.acknowledged.keys() - heard.keys()]
    wrong += _check_bills(record.acknowledged, heard)

    calls_before = len(script.calls)
    for errand, (request, _) in list(record.acknowledged.items()):
        if await record.owners[errand].behave(request) != "heard":
            wrong.append(f"errand {errand} cannot be read back")
    if len(script.calls) != calls_before:
        wrong.append("sending heard requests again called the provider")

    told = json.dumps([list(exports.values()), list(record.acknowledged.values())])
    wrong += _check_only_heard_is_read(script, calls_named_in(told) | script.quoted_in_prompts, heard)
    wrong += _check_caps(script, record, heard, account_cap, total_cap)
    return list(dict.fromkeys(wrong + record.complaints))


def check_audit(home, env):
    """`dave usage --audit` prints its rows even when it exits with a failure, as it does for an unsound one."""
    result = run_dave(home, "usage", "--audit", "--json", env=env)
    wrong = [f"the audit faults {row}" for row in json.loads(result.stdout or "[]") if not row["sound"]]
    return [*wrong, f"the audit failed: {result.stderr.strip()}"] if result.returncode else wrong


def _check_money(player, balance, rows):
    if not 0 <= balance == player.granted - sum(row["charged"] for row in rows):
        yield f"{player.name}'s balance of {balance} does not add up"
    for row in rows:
        if row["charged"] != (PRICE if (row["status"], row["model"]) == ("heard", "paid") else 0):
            yield f"a wrong charge: {row}"
    times_heard = Counter(row["request_id"] for row in rows if row["status"] == "heard")
    yield from (f"errand {errand} was heard {times} times" for errand, times in times_heard.items() if times > 1)


def _check_bills(acknowledged, heard):
    """By what the player asked for and was told, since a row can agree with itself and still be wrong."""
    for errand in acknowledged.keys() & heard.keys():
        (request, answer), booked = acknowledged[errand], heard[errand]["charged"]
        if not booked == answer["charged"] == (PRICE if request["model"] == "paid" else 0):
            yield f"errand {errand} was booked at {booked} on {request['model']}, and told {answer['charged']}"


def _check_notebook(player, campaign, rows, script):
    lines = [line_for(row["request_id"]) for row in rows if row["status"] == "heard"]
    notebook = campaign["notebook"]
    if campaign["revision"] != len(lines) + len(notebook["pins"]):
        yield f"{player.name}'s revision is not its heard turns and pins"
    kept = [turn["player"] for turn in notebook["turns"]]
    if kept != lines[-_NOTEBOOK_TURNS:]:
        yield f"{player.name}'s notebook is not its latest heard turns: {kept}"
    for turn in notebook["turns"]:
        if [line_for(script.calls[number].errand) for number in calls_named_in(turn["text"])] != [turn["player"]]:
            yield f"{player.name}'s notebook holds what is not the reply to its line: {turn}"


def _check_only_heard_is_read(script, readable, heard):
    calls = [script.calls[number] for number in readable]
    yield from (f"an unheard reply was read back: {call}" for call in calls if not (call.good and call.errand in heard))
    replies = Counter(call.errand for call in calls)
    yield from (f"{count} replies to errand {errand} were read back" for errand, count in replies.items() if count > 1)


def _check_caps(script, record, heard, account_cap, total_cap):
    """Counted at the provider, which is who bills the operator."""
    unpaid = Counter(record.owners[call.errand] for call in script.calls if call.costs_operator)
    unpaid.subtract(record.owners[errand] for errand, row in heard.items() if row["charged"])
    days = len({call.day for call in script.calls})
    yield from (f"{c.player.name} made {n} unpaid calls" for c, n in unpaid.items() if n > account_cap * days)
    if unpaid.total() > total_cap * days:
        yield f"the server made {unpaid.total()} unpaid calls"

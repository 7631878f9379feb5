"""The seven steps of a turn: recall, prompt, admit, model, parse, fence, commit."""

import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager

from dave.accounts import Account
from dave.campaigns import turn_lease
from dave.errors import Problem
from dave.npc import Fence, Mod, check_present, check_situation
from dave.runtime import Runtime, Trace
from dave.turn.bill import Bill, failure_code, stored_answer
from dave.turn.messages import Answer, Sentence, TurnRequest


async def run_turn(
    runtime: Runtime,
    account: Account,
    campaign_id: str,
    request: TurnRequest,
    *,
    stream: bool = False,
    trace: Trace | None = None,
) -> AsyncGenerator[Sentence | Answer, None]:
    """Yields provisional sentences if `stream`, and then one answer, which is committed. Raises `Problem`.

    Closing or cancelling it before the commit stops the call, changes nothing and costs nothing.
    """
    with _watched(runtime, campaign_id, trace or Trace()) as trace:
        # 1. Recall. One read gives the notebook, the balance, and the answer if this request was heard before.
        campaign = await runtime.campaigns.recall(account, campaign_id, request.request_id)
        mod = runtime.mods[campaign.mod]
        with _validation_first(mod, request):
            if answer := stored_answer(campaign, request):
                yield answer
                return
            model = request.model or account.model
            route = await runtime.calls.route(account, model, may_have_keys=campaign.stored.has_own_keys)
            campaign.require_revision(request.revision)
            check_present(campaign.notebook, time.time())

        # 2. Prompt. It comes before admission because its length sets the worst case.
        prompt = route.prompt_for(mod, campaign.notebook, request)
        chat = route.chat_for(prompt)
        trace.prompt = prompt.messages

        # 3. Admit: balance, lease, rate. From here on, the bill leaves a usage row however the call ends.
        worst_case = route.worst_case(chat)
        _require_credits(worst_case, campaign.stored.balance)
        async with (
            runtime.limits.lease(turn_lease(account), runtime.settings.turns_per_minute) as lease,
            Bill(runtime, account, campaign, request, route, prompt, lease, trace) as bill,
        ):
            # 4. Model. Text that is paid for must not be readable until it has been paid for.
            fence, stream = Fence(prompt), stream and route.payer != "credits"
            async with aclosing(runtime.calls.chat(route, chat, stream=stream, on_admitted=bill.open)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, str):
                        trace.raw = (trace.raw or "") + piece
                        for sentence in fence.feed(piece):
                            yield Sentence(text=sentence)
                    else:
                        completion = piece
            trace.raw = completion.text
            bill.count(completion.model, completion.usage)

            # 5 and 6. Parse, which rejects a bad reply, and fence, which drops the bad parts of a good one.
            reply = fence.finish(completion.text)
            trace.dropped, trace.cuts = reply.dropped, reply.cuts

            # 7. Commit: notebook, debit and usage row, all or none.
            answer = await bill.settle(reply, route.charge(completion.usage, worst_case))
    yield answer


async def take_turn(
    runtime: Runtime, account: Account, campaign_id: str, request: TurnRequest, trace: Trace | None = None
) -> Answer:
    """The same turn, not streamed."""
    (answer,) = [event async for event in run_turn(runtime, account, campaign_id, request, trace=trace)]
    assert isinstance(answer, Answer)
    return answer


def _require_credits(worst_case: int, balance: int) -> None:
    if worst_case > balance:
        raise Problem(
            "insufficient_credits",
            f"This reply could cost up to {worst_case} credits, and you have {balance}. "
            "Pick a free model, lower your output limit, or ask the operator for credits.",
        )


@contextmanager
def _validation_first(mod: Mod, request: TurnRequest) -> Iterator[None]:
    """A bad snapshot or menu outranks other refusals. With no refusal, building the prompt checks them, only once."""
    try:
        yield
    except Problem:
        check_situation(mod, request)
        raise


@contextmanager
def _watched(runtime: Runtime, campaign_id: str, trace: Trace) -> Iterator[Trace]:
    try:
        yield trace
    except BaseException as error:
        trace.code = failure_code(error)
        raise
    finally:
        for watcher in runtime.turn_watchers:
            watcher(campaign_id, trace)

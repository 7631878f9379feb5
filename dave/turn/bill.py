"""The money side of a turn: each call that goes out leaves one usage row, and only a heard one is charged."""

import logging
import time
from dataclasses import dataclass, field, replace
from typing import Self

from sqlalchemy import Connection

from dave import models
from dave.accounts import Account
from dave.calls import Route
from dave.campaigns import Campaign
from dave.cancellation import uninterrupted
from dave.errors import Problem
from dave.limits import Lease
from dave.npc import Notebook, Prompt, Reply, Written, remember
from dave.runtime import Runtime, Trace
from dave.store import campaigns, usage
from dave.turn.messages import Answer, TurnRequest

_log = logging.getLogger(__name__)


@dataclass
class Bill:
    """A context around the call. If it is left after `open` with no row written, it writes an unheard one."""

    runtime: Runtime
    account: Account
    campaign: Campaign
    request: TurnRequest
    route: Route
    prompt: Prompt
    lease: Lease
    trace: Trace
    _row: usage.Usage = field(init=False)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, models.CallFailed):
            self.trace.raw = error.text or self.trace.raw
            if error.code != "timeout":  # that comes with no count, so the estimate stands
                self.count(error.model, error.usage)
        if error and self.lease.counts and not self.trace.usage:
            await uninterrupted(self._write_unheard(failure_code(error)))

    def open(self) -> None:
        """The call is going out. Until the provider gives its count, the tokens are an estimate of the prompt's."""
        self.lease.counts = True
        self._row = usage.Usage(
            account_id=self.account.id,
            campaign_id=self.campaign.id,
            purpose="turn",
            request_id=self.request.request_id,
            model=self.route.model.id,
            status="unheard",
            own_key=self.route.payer == "own_key",
        )
        self.count(self.route.model, models.Usage(input_tokens=self.prompt.tokens, estimated=True))
        if self.trace.on_admitted:
            self.trace.on_admitted()

    def count(self, model: models.Model, used: models.Usage) -> None:
        self._row = replace(
            self._row,
            model=model.id,
            input_tokens=used.input_tokens,
            output_tokens=used.output_tokens,
            cost=self.route.cost(used),
        )

    async def settle(self, reply: Reply, charge: int) -> Answer:
        """Once this has begun it runs to its end, so that the lease is held, and the books agree, until it is known."""
        return await uninterrupted(self._settle(reply, charge))

    async def _settle(self, reply: Reply, charge: int) -> Answer:
        campaign, prompt = self.campaign, self.prompt
        if reply.behavior == "silent":
            await self._write_unheard("silent")
            return self._answer(reply, campaign.notebook, campaign.revision, 0, campaign.stored.balance)
        row = replace(self._row, status="heard", charged=charge, fingerprint=self.request.fingerprint)
        while True:
            written = remember(prompt, reply, time.time())
            if answer := await self.runtime.db.write(self._commit, campaign, written, reply, row):
                self.trace.usage = row
                return answer
            # Something else wrote first. If that only folded in game events, the revision is the same: go again.
            campaign = await self.runtime.campaigns.recall(self.account, campaign.id, self.request.request_id)
            if answer := stored_answer(campaign, self.request):
                await self._write_unheard("request_reused")
                return answer
            campaign.require_revision(self.request.revision)
            prompt = self.route.prompt_for(prompt.mod, campaign.notebook, self.request)

    def _commit(
        self, connection: Connection, seen: Campaign, written: Written, reply: Reply, row: usage.Usage
    ) -> Answer | None:
        revision = seen.revision + 1
        if not campaigns.swap(connection, seen.stored, written.stored, revision):
            return None
        balance = usage.debit(connection, row) if row.charged else seen.stored.balance
        answer = self._answer(reply, written.notebook, revision, row.charged, balance)
        usage.add(connection, replace(row, answer=answer.model_dump_json()))
        return answer

    def _answer(self, reply: Reply, notebook: Notebook, revision: int, charged: int, balance: int) -> Answer:
        return Answer(
            text=reply.text,
            offer=reply.offer,
            behavior=reply.behavior,
            mood=notebook.mood,
            dropped=reply.dropped,
            revision=revision,
            model=self._row.model,
            charged=charged,
            balance=balance,
        )

    async def _write_unheard(self, code: str) -> None:
        self.trace.usage = row = replace(self._row, code=code)
        try:
            await self.runtime.db.write(usage.add_unless_heard, row)
        except Problem:
            _log.warning("An unheard call could not be recorded: %s", row)


def stored_answer(campaign: Campaign, request: TurnRequest) -> Answer | None:
    if campaign.stored.answer is None:
        return None
    if campaign.stored.fingerprint != request.fingerprint:
        raise Problem("request_reused", "This request_id was already used for another request. Choose a new one.")
    return Answer.model_validate_json(campaign.stored.answer)


def failure_code(error: BaseException) -> str:
    if isinstance(error, Problem):
        return error.code
    return "internal_error" if isinstance(error, Exception) else "cancelled"

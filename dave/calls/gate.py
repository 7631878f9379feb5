"""What every request passes on its way out: the kill switch, the cap on calls in this process, and the daily caps."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Literal

from dave.calls.route import Route
from dave.calls.warming import Warmer
from dave.errors import Problem
from dave.limits.daily import DailyCaps
from dave.models.chat import Endpoint
from dave.models.embedded.keeper import Embedded
from dave.store.switch import Switch


class Gate:
    def __init__(self, switch: Switch, caps: DailyCaps, embedded: Embedded, warmer: Warmer, most_at_once: int) -> None:
        self._switch = switch
        self._caps = caps
        self._embedded = embedded
        self._warmer = warmer
        self._most_at_once = most_at_once
        self.in_flight = 0

    @asynccontextmanager
    async def admit(
        self, route: Route, endpoint: Endpoint, purpose: Literal["turn", "pilot"] = "turn", *, counted: bool = True
    ) -> AsyncIterator[Endpoint]:
        """Holds a place for one request to `endpoint`, which is the route's model or its fallback.

        A turn counts once against the daily caps, so the request that follows a spent free model is not `counted`.
        """
        await self._switch.require_on()
        if self.in_flight >= self._most_at_once:
            raise Problem("busy", "The server is making all the calls that it can. Try again shortly.", retry_after=2)
        self.in_flight += 1
        try:
            model = endpoint.model
            if model.embedded:
                endpoint = self._embedded.endpoint(model)
            costs_the_operator = route.payer != "own_key" and not (model.embedded and model.free)
            if costs_the_operator and counted:
                await self._caps.take(route.account, purpose)
                await self._switch.require_on()  # it may have been thrown while the count was being written
            with self._warmer.yielding() if model.embedded else nullcontext():
                yield endpoint
        finally:
            self.in_flight -= 1

"""Fills the embedded model's cache ahead of a turn, since reading the prompt is most of its wait."""

from contextlib import suppress

from dave.accounts import Account
from dave.errors import Problem
from dave.runtime import Runtime


async def warm_up(
    runtime: Runtime, account: Account, campaign_id: str, *, language: str = "en", model: str | None = None
) -> None:
    """Has the model read persona and history.

    It does not wait for the model, takes no lease, obeys the switch, and does nothing for any other model.
    """
    with suppress(Problem):
        route = await runtime.calls.route(account, model or account.model)
        if not route.model.embedded:
            return
        campaign = await runtime.campaigns.recall(account, campaign_id)
        runtime.calls.warm(route, route.prefix_for(runtime.mods[campaign.mod], campaign.notebook, language))

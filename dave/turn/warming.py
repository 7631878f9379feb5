"""Fills the embedded model's cache ahead of a turn, since reading the prompt is most of its wait."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dave import npc
from dave.accounts import Account
from dave.errors import Problem
from dave.runtime import Runtime


async def warm_up(
    runtime: Runtime,
    account: Account,
    campaign_id: str,
    *,
    snapshot: Mapping[str, Any] | None = None,
    offers: Sequence[npc.MenuEntry | Mapping[str, Any]] = (),
    language: str = "en",
    model: str | None = None,
) -> None:
    """Has the model read persona and history or, given a snapshot, the whole prompt of an opening remark.

    It does not wait for the model, takes no lease, obeys the switch, and does nothing for any other model.
    """
    with suppress(Problem):
        route = await runtime.calls.route(account, model or account.model)
        if not route.model.embedded:
            return
        campaign = await runtime.campaigns.recall(account, campaign_id)
        mod = runtime.mods[campaign.mod]
        if snapshot is None:
            messages = route.prefix_for(mod, campaign.notebook, language)
        else:
            scene = {"trigger": "open", "language": language, "snapshot": snapshot, "offers": offers}
            opening = npc.Situation.model_validate(scene)
            messages = route.prompt_for(mod, campaign.notebook, opening).messages
        runtime.calls.warm(route, messages)

"""Who is playing what, and the save that they hold."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from dave.accounts import Account
from dave.campaigns import Campaign
from dave.play.outbox import Outbox
from dave.runtime import Runtime
from dave.store.saves import Claim, Saved


@dataclass
class Seat:
    runtime: Runtime
    outbox: Outbox
    authenticate: Callable[[], Awaitable[Account]]
    """The account as it stands now. Raises `unauthorized` once the player is signed out."""
    account: Account
    campaign: Campaign
    claim: Claim
    saved: Saved
    """What the database holds."""
    saving: asyncio.Lock
    """Held from drafting a save until it is stored, so that an older one never lands on a newer."""

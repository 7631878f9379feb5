"""Campaigns: one player's history with one character, and every change to it but a turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from pydantic import BaseModel
from sqlalchemy import Connection

from dave import npc
from dave.accounts import Account, names
from dave.errors import Problem
from dave.limits import Limits
from dave.npc import Event, Mod, Notebook, NotebookView
from dave.settings import Settings
from dave.store import Database, accounts, campaigns
from dave.store.campaigns import Stored

MOST_CHECKPOINTS = 100
MOST_PENDING_EVENTS = 500


class CampaignNotebook(NotebookView):
    revision: int


class CampaignInfo(BaseModel):
    id: str
    mod: str
    revision: int
    created_at: float


class Checkpoint(BaseModel):
    name: str
    revision: int
    created_at: float


@dataclass(frozen=True)
class Campaign:
    """A campaign as it stood when it was read. Its notebook includes the game events that were still pending.

    Game events do not raise the revision, so they never make a client's next write a conflict.
    """

    id: str
    mod: str
    revision: int
    created_at: float
    notebook: Notebook
    stored: Stored = field(repr=False)

    @property
    def salt(self) -> int:
        """Fixes the game's hidden outcomes. It must never reach a client."""
        return self.stored.salt

    @property
    def away_until(self) -> float:
        return self.notebook.away_until

    def view(self) -> CampaignNotebook:
        return CampaignNotebook.of(self.notebook, revision=self.revision)

    def require_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise Problem(
                "revision_conflict", f"The notebook has changed, and is at revision {self.revision}. Reload and resend."
            )


def turn_lease(account: Account) -> str:
    return f"turn:{account.id}"


class Campaigns:
    """Another account's campaign is `not_found`."""

    def __init__(self, db: Database, limits: Limits, mods: Mapping[str, Mod], settings: Settings) -> None:
        self._db = db
        self._limits = limits
        self._mods = mods
        self._most = settings.max_campaigns

    async def create(self, account: Account, mod_id: str) -> Campaign:
        if mod_id not in self._mods:
            raise Problem("invalid_request", f"There is no mod called {mod_id!r}. There are: {', '.join(self._mods)}.")
        notebook = npc.new_notebook(self._mods[mod_id]).dump()

        def create_if_room(connection: Connection) -> Stored:
            accounts.lock(connection, account.id)
            if len(campaigns.of_account(connection, account.id)) >= self._most:
                raise Problem("invalid_request", f"An account can have {self._most} campaigns. Delete one first.")
            return campaigns.create(connection, account.id, mod_id, notebook)

        return self._opened(await self._db.write(create_if_room))

    async def all(self, account: Account) -> list[CampaignInfo]:
        """Newest first."""
        return [CampaignInfo(**row) for row in await self._db.read(campaigns.of_account, account.id)]

    async def recall(self, account: Account, campaign_id: str, request_id: str = "") -> Campaign:
        """Only reads. `stored` has the answer to `request_id`, if that was heard."""
        return self._opened(await self._db.look_up(campaigns.load, account.id, campaign_id, request_id))

    async def revision(self, account: Account, campaign_id: str) -> int:
        return (await self._db.look_up(campaigns.load, account.id, campaign_id)).revision

    async def get(self, account: Account, campaign_id: str) -> Campaign:
        """Also folds pending events in for good, if no turn is in flight or a live game has piled up too many."""
        campaign = await self.recall(account, campaign_id)
        pending = len(campaign.stored.pending)
        if pending > MOST_PENDING_EVENTS or (pending and await self._no_turn_in_flight(account)):
            await self._db.write(campaigns.swap, campaign.stored, campaign.notebook.dump(), campaign.revision)
        return campaign

    async def delete(self, account: Account, campaign_id: str) -> None:
        await self._db.write(campaigns.remove, account.id, campaign_id)

    async def pin(self, account: Account, campaign_id: str, revision: int, text: str) -> Campaign:
        return await self._revise(account, campaign_id, revision, lambda notebook: npc.pin(notebook, text))

    async def unpin(self, account: Account, campaign_id: str, revision: int, index: int) -> Campaign:
        return await self._revise(account, campaign_id, revision, lambda notebook: npc.unpin(notebook, index))

    async def forget(
        self,
        account: Account,
        campaign_id: str,
        revision: int,
        section: npc.Section | None = None,
        index: int | None = None,
    ) -> Campaign:
        """One entry; with no index, a whole list; with no section, all but the pins."""
        change = partial(npc.forget, section=section, index=index)
        return await self._revise(account, campaign_id, revision, change, forgetting=True)

    async def report(self, account: Account, campaign_id: str, events: Sequence[Event]) -> Campaign:
        """Tell the character what happened in the game: milestones, and what became of an offer."""

        def queue(connection: Connection) -> None:
            stored = campaigns.lock(connection, account.id, campaign_id)
            for event in events:
                npc.check_event(self._mod_of(stored), event)
            if len(events) > MOST_PENDING_EVENTS:
                raise Problem("too_large", f"Report at most {MOST_PENDING_EVENTS} events at a time.")
            if len(stored.pending) + len(events) > MOST_PENDING_EVENTS:
                raise Problem("rate_limited", "Too many events are waiting for a turn to end.", retry_after=5)
            campaigns.add_events(connection, campaign_id, events)

        await self._db.write(queue)
        return await self.get(account, campaign_id)

    async def checkpoint(self, account: Account, campaign_id: str, name: str) -> Checkpoint:
        """Keep the notebook under a name, such as that of a save slot. The same name again replaces it."""
        _check_name(name)

        def keep(connection: Connection) -> Checkpoint:
            campaign = self._opened(campaigns.lock(connection, account.id, campaign_id))
            kept = campaigns.put_checkpoint(connection, campaign_id, name, campaign.revision, campaign.notebook.dump())
            if campaigns.count_checkpoints(connection, campaign_id) > MOST_CHECKPOINTS:
                raise Problem("invalid_request", f"A campaign can have {MOST_CHECKPOINTS} checkpoints. Drop one first.")
            return Checkpoint(**kept)

        return await self._db.write(keep)

    async def checkpoints(self, account: Account, campaign_id: str) -> list[Checkpoint]:
        """Newest first."""
        await self._db.read(campaigns.load, account.id, campaign_id)
        return [Checkpoint(**row) for row in await self._db.read(campaigns.checkpoints_of, campaign_id)]

    async def drop_checkpoint(self, account: Account, campaign_id: str, name: str) -> None:
        await self._db.read(campaigns.load, account.id, campaign_id)
        await self._db.write(campaigns.remove_checkpoint, campaign_id, _check_name(name))

    async def restore(self, account: Account, campaign_id: str, name: str, revision: int | None = None) -> Campaign:
        """Go back to a checkpoint, as a new and higher revision. Charges stand, and a reply on its way is lost."""
        await self._db.read(campaigns.load, account.id, campaign_id)
        kept = Notebook.load(await self._db.read(campaigns.checkpoint_notebook, campaign_id, _check_name(name)))
        return await self._revise(account, campaign_id, revision, lambda _: kept)

    async def start_over(self, account: Account, campaign_id: str) -> Campaign:
        """An empty notebook, as a new and higher revision. Checkpoints stay."""
        mod = self._mod_of(await self._db.read(campaigns.load, account.id, campaign_id))
        return await self._revise(account, campaign_id, None, lambda _: npc.new_notebook(mod), forgetting=True)

    def _opened(self, stored: Stored) -> Campaign:
        mod, notebook = self._mod_of(stored), Notebook.load(stored.notebook)
        for reported_at, batch in groupby(stored.pending, key=lambda pending: pending.created_at):
            events = [Event.model_validate_json(pending.event) for pending in batch]
            notebook = npc.fold(mod, notebook, events, reported_at)
        return Campaign(stored.id, stored.mod, stored.revision, stored.created_at, notebook, stored)

    async def _revise(
        self,
        account: Account,
        campaign_id: str,
        revision: int | None,
        change: Callable[[Notebook], Notebook],
        *,
        forgetting: bool = False,
    ) -> Campaign:
        def revise(connection: Connection) -> Stored:
            campaign = self._opened(campaigns.lock(connection, account.id, campaign_id))
            if revision is not None:
                campaign.require_revision(revision)
            campaigns.swap(connection, campaign.stored, change(campaign.notebook).dump(), campaign.revision + 1)
            if forgetting:
                campaigns.drop_answers(connection, campaign_id)
            return campaigns.load(connection, account.id, campaign_id)

        return self._opened(await self._db.write(revise))

    async def _no_turn_in_flight(self, account: Account) -> bool:
        try:
            return not await self._limits.is_leased(turn_lease(account))
        except Problem:
            return False  # the events can wait, and a game must go on while Redis is down

    def _mod_of(self, stored: Stored) -> Mod:
        if stored.mod not in self._mods:
            raise Problem("not_found", f"This campaign needs the mod {stored.mod}, which is no longer installed.")
        return self._mods[stored.mod]


def _check_name(name: str) -> str:
    return names.label(name, "The name of a checkpoint")

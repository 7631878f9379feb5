"""Campaigns, and what the game tells them."""

from typing import Literal

from pydantic import BaseModel, Field

from dave.api.routing import Body, Caller, Listing, Running, signed_in_router
from dave.campaigns import CampaignInfo
from dave.npc import Event
from dave.npc.notebook import LEVEL_CHARACTERS
from dave.npc.record import Amount, Id

router = signed_in_router("campaigns", "/v1/campaigns")


class NewCampaign(Body):
    mod: str = Field(examples=["crazy-dave"])


class Events(Body):
    events: list[Event]


class OfferOutcome(Body):
    kind: Id
    outcome: Literal["taken", "refused"]
    price: Amount | None = None
    level: str | None = Field(None, max_length=LEVEL_CHARACTERS)


class Noted(BaseModel):
    revision: int = Field(description="The campaign's revision, which events never change.")


@router.post("", status_code=201)
async def create_campaign(runtime: Running, account: Caller, body: NewCampaign) -> CampaignInfo:
    return CampaignInfo.model_validate(await runtime.campaigns.create(account, body.mod), from_attributes=True)


@router.get("")
async def list_campaigns(runtime: Running, account: Caller) -> Listing[CampaignInfo]:
    """Newest first."""
    return Listing(items=await runtime.campaigns.all(account))


@router.get("/{campaign_id}")
async def read_campaign(runtime: Running, account: Caller, campaign_id: str) -> CampaignInfo:
    return CampaignInfo.model_validate(await runtime.campaigns.get(account, campaign_id), from_attributes=True)


@router.delete("/{campaign_id}", status_code=204)
async def delete_campaign(runtime: Running, account: Caller, campaign_id: str) -> None:
    await runtime.campaigns.delete(account, campaign_id)


@router.post("/{campaign_id}/events", status_code=202)
async def report_events(runtime: Running, account: Caller, campaign_id: str, body: Events) -> Noted:
    """Tell the character what happened in the game. The mod says what each kind of event writes."""
    campaign = await runtime.campaigns.report(account, campaign_id, body.events)
    return Noted(revision=campaign.revision)


@router.post("/{campaign_id}/offer-outcomes", status_code=202)
async def report_offer_outcome(runtime: Running, account: Caller, campaign_id: str, body: OfferOutcome) -> Noted:
    """Tell the character what became of an offer."""
    event = Event(kind=f"offer_{body.outcome}", subject=body.kind, amount=body.price, level=body.level)
    return await report_events(runtime, account, campaign_id, Events(events=[event]))

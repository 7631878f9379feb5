"""A campaign's notebook and its checkpoints."""

from fastapi import Response
from pydantic import Field

from dave.api.routing import Body, Caller, Listing, Running, download, signed_in_router
from dave.campaigns import CampaignNotebook, Checkpoint
from dave.npc import Section

router = signed_in_router("notebook", "/v1/campaigns/{campaign_id}")


class Edit(Body):
    revision: int = Field(description="The revision last seen. If the notebook has moved on, the answer is 409.")


class NewPin(Edit):
    text: str


class Forgetting(Edit):
    list: Section | None = Field(None, description="Left out: everything but the pins.")
    index: int | None = Field(None, ge=0, description="Left out: the whole list.")


@router.get("/notebook")
async def read_notebook(runtime: Running, account: Caller, campaign_id: str) -> CampaignNotebook:
    campaign = await runtime.campaigns.get(account, campaign_id)
    return campaign.view()


@router.get("/notebook/export", response_model=CampaignNotebook)
async def export_notebook(runtime: Running, account: Caller, campaign_id: str) -> Response:
    notebook = await read_notebook(runtime, account, campaign_id)
    return download(notebook.model_dump_json(indent=2), "dave-notebook.json")


@router.post("/notebook/pins")
async def pin(runtime: Running, account: Caller, campaign_id: str, body: NewPin) -> CampaignNotebook:
    """A pinned note is in every prompt."""
    campaign = await runtime.campaigns.pin(account, campaign_id, body.revision, body.text)
    return campaign.view()


@router.delete("/notebook/pins/{index}")
async def unpin(runtime: Running, account: Caller, campaign_id: str, index: int, revision: int) -> CampaignNotebook:
    campaign = await runtime.campaigns.unpin(account, campaign_id, revision, index)
    return campaign.view()


@router.post("/notebook/forget")
async def forget(runtime: Running, account: Caller, campaign_id: str, body: Forgetting) -> CampaignNotebook:
    campaign = await runtime.campaigns.forget(account, campaign_id, body.revision, body.list, body.index)
    return campaign.view()


@router.get("/checkpoints")
async def list_checkpoints(runtime: Running, account: Caller, campaign_id: str) -> Listing[Checkpoint]:
    return Listing(items=await runtime.campaigns.checkpoints(account, campaign_id))


@router.put("/checkpoints/{name}")
async def save_checkpoint(runtime: Running, account: Caller, campaign_id: str, name: str) -> Checkpoint:
    """Keep the notebook as it is now, beside a save of the game. The same name overwrites."""
    return await runtime.campaigns.checkpoint(account, campaign_id, name)


@router.delete("/checkpoints/{name}", status_code=204)
async def delete_checkpoint(runtime: Running, account: Caller, campaign_id: str, name: str) -> None:
    await runtime.campaigns.drop_checkpoint(account, campaign_id, name)


@router.post("/checkpoints/{name}/restore")
async def restore_checkpoint(
    runtime: Running, account: Caller, campaign_id: str, name: str, body: Edit | None = None
) -> CampaignNotebook:
    """Go back to a checkpoint, as a new and higher revision. Charges stay as they are."""
    revision = body.revision if body else None
    campaign = await runtime.campaigns.restore(account, campaign_id, name, revision)
    return campaign.view()

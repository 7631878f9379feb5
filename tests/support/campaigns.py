"""Puts a campaign's Adventure at any point, for tests and benchmarks. Close its socket first."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def put_adventure(connection, campaign_id, save, progress):
    from dave.games.lawn.progress import Progress
    from dave.store import saves

    claim, _ = saves.claim(connection, campaign_id, "lawn")
    saves.write(connection, {claim: saves.Draft(saves.Saved(save, Progress(**progress).model_dump_json()), ())})


def seed_adventure(settings, campaign_id, *, save=None, **progress):
    """`settings` is a dict of Settings keywords; `progress` holds fields of the Adventure's Progress."""
    from dave.settings import Settings
    from dave.store import Database

    async def seed():
        async with Database.open(Settings(**settings)) as db:
            await db.write(put_adventure, campaign_id, save, progress)

    with ThreadPoolExecutor(1) as thread:  # the caller may have an event loop of its own
        thread.submit(asyncio.run, seed()).result()


def veteran(level="5-10"):
    """Progress with every level up to `level` open, and no scene or tutorial left."""
    scenes = [f"chapter_{world}" for world in range(1, 6)]
    return {"unlocked": level, "furthest": level, "scenes_seen": scenes, "tutorial": False}

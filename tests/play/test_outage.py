import pytest

from dave.errors import Problem
from dave.games.lawn.levels import start_level
from tests.support.backends import Postgres


@pytest.fixture
def own_postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def table_settings(tmp_path, own_postgres):
    return {"home": tmp_path, "database_url": own_postgres.new_database()}


async def test_a_lawn_outlives_a_database_outage_and_an_unstored_gift_is_undone(table, provider, own_postgres):
    tab = await table.resume(start_level("1-4", 1))
    provider.say("Have some.", offer={"kind": "sun_gift"})
    await tab.say("Help")
    own_postgres.stop()

    await tab.send("accept")
    assert (await tab.expect("error"))["problem"]["code"] == "unavailable"
    assert (tab.frame["sun"], tab.all("line")) == (50, [])
    assert (await tab.say("Hello?"))["problem"]["code"] == "unavailable"

    await tab.send("end_visit")
    await tab.send("resume")
    await tab.send("input", command="plant", args={"slot": 1, "row": 0, "col": 0})
    await tab.until(lambda: tab.frame["plants"])
    await tab.leave()
    with pytest.raises(Problem, match="cannot be reached"):
        await table.open_tab()

    own_postgres.start()
    tab = await table.open_tab()
    assert tab.all("error") == []
    assert [plant["kind"] for plant in tab.frame["plants"]] == ["sunflower"]

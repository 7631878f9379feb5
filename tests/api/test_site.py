import pytest

from tests.support.api import problem_of

ANN = {"name": "ann", "password": "correct horse"}


@pytest.mark.parametrize(
    ("local", "host", "status"),
    [
        (False, "localhost:8000", 200),
        (False, "[::1]:8000", 200),
        (False, "192.0.2.7", 200),
        (False, "Game.Example", 200),
        (False, "dave:8000", 200),
        (False, "rebound.example", 403),
        (False, "[broken", 403),
        (True, "127.0.0.1:7337", 200),
        (True, "192.0.2.7", 403),
        (True, "game.example", 403),
    ],
)
async def test_only_the_servers_own_host_names_are_answered(open_api, local, host, status):
    api = await open_api(local=local, public_url="https://game.example", allowed_hosts="dave")
    assert (await api.client.get("/healthz", headers={"Host": host})).status_code == status


async def test_a_cookie_works_only_from_the_servers_own_page(open_api):
    api = await open_api(signup=True, allowed_origins="https://friend.example")
    cookie = (await api.client.post("/v1/accounts", json=ANN)).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert (await api.client.get("/v1/account", headers={"Origin": "http://127.0.0.1:8000"})).status_code == 200

    elsewhere = ["http://127.0.0.1:9000", "https://friend.example", "null"]
    for headers in [*({"Origin": origin} for origin in elsewhere), {"Sec-Fetch-Site": "same-site"}]:
        assert problem_of(await api.client.get("/v1/account", headers=headers)) == (403, "forbidden")
        assert problem_of(await api.client.post("/v1/session", json=ANN, headers=headers)) == (403, "forbidden")


async def test_behind_https_the_cookie_is_secure(open_api):
    api = await open_api(signup=True, public_url="https://game.example")
    response = await api.client.post("/v1/accounts", json=ANN, headers={"Origin": "https://game.example"})
    assert "Secure" in response.headers["set-cookie"]


async def test_allowed_origins_may_call_with_a_token(open_api):
    api = await open_api(allowed_origins="https://friend.example")
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    friend = await api.client.options("/v1/campaigns", headers=asking | {"Origin": "https://friend.example"})
    stranger = await api.client.options("/v1/campaigns", headers=asking | {"Origin": "https://other.example"})
    assert friend.headers["access-control-allow-origin"] == "https://friend.example"
    assert "access-control-allow-credentials" not in friend.headers
    assert "access-control-allow-origin" not in stranger.headers

    await api.player()
    refusal = await api.client.get("/v1/campaigns/none", headers={"Origin": "https://friend.example"})
    assert problem_of(refusal) == (404, "not_found")
    assert "Retry-After" in refusal.headers["access-control-expose-headers"]


async def test_no_origin_is_allowed_by_default(api):
    response = await api.client.get("/v1/server", headers={"Origin": "https://friend.example"})
    assert "access-control-allow-origin" not in response.headers


async def test_the_page_is_served_under_a_strict_policy_and_revalidated(api):
    page = await api.client.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]

    script = await api.client.get("/static/frame.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["cache-control"] == "no-cache"
    again = await api.client.get("/static/frame.js", headers={"If-None-Match": script.headers["etag"]})
    assert again.status_code == 304
    assert (await api.client.get("/v1/server")).headers["cache-control"] == "no-store"
    assert problem_of(await api.client.get("/static/%2e%2e/settings.py")) == (404, "not_found")


async def test_metrics_are_closed_until_there_is_a_token(open_api):
    closed, guarded = await open_api(), await open_api(metrics_token="sixteen characters")
    assert problem_of(await closed.client.get("/metrics", headers={"Authorization": "Bearer"})) == (401, "unauthorized")
    await guarded.player()
    assert problem_of(await guarded.client.get("/metrics")) == (401, "unauthorized")
    metrics = await guarded.client.get("/metrics", headers={"Authorization": "Bearer sixteen characters"})
    assert 'dave_http_requests_total{route="/metrics",status="401"}' in metrics.text

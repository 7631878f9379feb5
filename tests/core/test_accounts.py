import asyncio
import json
from functools import cache

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher
from pydantic import ValidationError
from sqlalchemy import select, update

from dave.accounts import OwnKey, Preferences, Rotation, passwords
from dave.errors import Problem
from dave.store import tables
from tests.support.talk import refusal

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
HERE, THERE = "192.0.2.1", "192.0.2.2"
OLD_SECRET, NEW_SECRET = "an old and long secret", "a new and long secret"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_argon2", cache(lambda: PasswordHash([Argon2Hasher(1, 8, 1)])))


@pytest.fixture
async def accounts(runtime):
    return runtime.accounts


async def dump(db):
    def every_row(connection):
        return {name: connection.execute(select(table)).all() for name, table in tables.metadata.tables.items()}

    return await db.read(every_row)


async def test_names_that_look_alike_are_one_name(accounts):
    zoe = await accounts.create(" Zoe\u0308 ")

    assert (zoe.name, await accounts.named("ZOË")) == ("Zoë", zoe)
    assert await refusal(accounts.create("zoë")) == "name_taken"
    for name in ("", "=cmd()", "a/b", "a\0", "a\nb", "x" * 65):
        assert await refusal(accounts.create(name)) == "invalid_request"
    assert [(await accounts.create(name)).name for name in ("小明", "किरण")] == ["小明", "किरण"]


async def test_the_local_account_is_made_once(accounts):
    assert len(set(await asyncio.gather(*(accounts.local() for _ in range(4))))) == 1


async def test_grants_add_up_and_never_make_a_debt(accounts):
    ann = await accounts.create("ann", credits=5)
    await asyncio.gather(*(accounts.grant(ann, 10) for _ in range(10)))

    assert await refusal(accounts.grant(ann, -106)) == "insufficient_credits"
    assert await refusal(accounts.grant(ann, 10**30)) == "invalid_request"
    assert (await accounts.grant(ann, -5)).balance == 100


@sqlite_only
async def test_preferences_change_only_what_is_given_and_the_output_limit_has_a_floor(accounts):
    ann = await accounts.configure(await accounts.create("ann"), Preferences(language="zh", output_limit=2000))
    ann = await accounts.configure(ann, Preferences(model="paid"))

    assert (ann.language, ann.output_limit, ann.model) == ("zh", 2000, "paid")
    with pytest.raises(ValidationError):
        Preferences(output_limit=800)


async def test_tokens_and_sessions_can_be_ended_and_are_not_stored(accounts):
    ann, bob = await accounts.create("ann"), await accounts.create("bob")
    issued, session = await accounts.tokens.issue(ann, "laptop"), await accounts.tokens.start_session(ann)

    assert [await accounts.tokens.authenticate(token) for token in (issued.token, session)] == [ann, ann]
    assert [(token.id, token.label) for token in await accounts.tokens.all(ann)] == [(issued.id, "laptop")]
    assert issued.token not in str(await dump(accounts.db))
    assert await refusal(accounts.tokens.revoke(bob, issued.id)) == "not_found"
    await accounts.tokens.revoke(ann, issued.id)
    await accounts.tokens.end_session(session)
    for token in (issued.token, session, "", "\ud800"):
        assert await refusal(accounts.tokens.authenticate(token)) == "unauthorized"


@sqlite_only
async def test_a_session_expires(accounts):
    session = await accounts.tokens.start_session(await accounts.create("ann"))
    await accounts.db.write(lambda connection: connection.execute(update(tables.tokens).values(expires_at=1)))

    assert await refusal(accounts.tokens.authenticate(session)) == "unauthorized"


@sqlite_only
async def test_sign_up_is_closed_until_opened_and_then_throttled(accounts, open_runtime):
    assert await refusal(accounts.passwords.sign_up("ann", "long enough", HERE)) == "forbidden"
    door = (await open_runtime(signup=True, signups_per_hour=1, starting_credits=7)).accounts.passwords

    assert await refusal(door.sign_up("ann", "short", "2001:db8::1")) == "invalid_request"
    assert (await door.sign_up("ann", "long enough", "2001:db8::1")).balance == 7
    assert await refusal(door.sign_up("bob", "long enough", "2001:db8::2")) == "rate_limited"
    assert (await door.sign_up("bob", "long enough", THERE)).name == "bob"


async def test_guessing_is_throttled_without_locking_the_owner_out(accounts):
    ann = await accounts.create("ann", password="contrasen\u0303a")
    for _ in range(6):
        assert await accounts.passwords.sign_in("Ann", "contraseña", HERE) == ann
    guesses = await asyncio.gather(*(refusal(accounts.passwords.sign_in("ann", f"{n}", HERE)) for n in range(8)))

    assert sorted(guesses) == ["rate_limited"] * 3 + ["unauthorized"] * 5
    assert await refusal(accounts.passwords.sign_in("ann", "contraseña", HERE)) == "rate_limited"
    assert await accounts.passwords.sign_in("ann", "contraseña", THERE) == ann
    assert await refusal(accounts.passwords.sign_in("no\0body", "", THERE)) == "unauthorized"


@sqlite_only
async def test_changing_a_password_ends_sessions_and_resetting_it_ends_tokens_too(accounts):
    ann = await accounts.create("ann", password="the first one")
    session, issued = await accounts.tokens.start_session(ann), await accounts.tokens.issue(ann)

    assert await refusal(accounts.passwords.change(ann, "a wrong one", "the second one")) == "forbidden"
    await accounts.passwords.change(ann, "the first one", "the second one")
    assert await refusal(accounts.tokens.authenticate(session)) == "unauthorized"
    assert await accounts.tokens.authenticate(issued.token) == ann
    await accounts.passwords.reset(ann, "the third one")
    assert await refusal(accounts.tokens.authenticate(issued.token)) == "unauthorized"
    assert await accounts.passwords.sign_in("ann", "the third one", HERE) == ann


async def test_own_keys_are_sealed_and_outlive_a_change_of_secret(accounts, open_runtime):
    async def keys_with(**secrets):
        return (await open_runtime(**secrets)).accounts.keys

    ann = await accounts.create("ann")
    await accounts.keys.put(ann, "gemini", "MARKED-under-the-kept-secret")
    await (await keys_with(secret_key=OLD_SECRET)).put(ann, "openai", "sk-MARKED\n")
    careless = await keys_with(secret_key=NEW_SECRET)

    assert "MARKED" not in str(await dump(accounts.db))
    with pytest.raises(Problem, match="Enter it again"):
        await careless.get(ann, "openai")
    assert await careless.rotate() == Rotation(rewritten=1, unreadable=1)
    assert await (await keys_with(secret_key=NEW_SECRET, old_secret_keys=OLD_SECRET)).rotate() == Rotation(2, 0)
    assert await careless.get(ann, "openai") == OwnKey("sk-MARKED")
    await careless.remove(ann, "openai")
    assert (await careless.providers(ann), await careless.get(ann, "openai")) == (["gemini"], None)


@sqlite_only
async def test_a_sealed_key_is_of_no_use_under_another_provider(accounts):
    ann = await accounts.create("ann")
    await accounts.keys.put(ann, "openai", "sk-MARKED")
    await accounts.db.write(lambda connection: connection.execute(update(tables.own_keys).values(provider="gemini")))

    assert await refusal(accounts.keys.get(ann, "gemini")) == "invalid_request"


async def test_a_back_end_makes_and_funds_its_own_players_within_the_operators_bounds(open_runtime):
    accounts = (await open_runtime(starting_credits=100)).accounts
    players, game = accounts.players, await accounts.create("game")
    assert await refusal(players.token_for(game, "p")) == "forbidden"
    await players.allow(game, 2)
    tokens = [(await players.token_for(game, player_id)).token for player_id in ("p", "P", "p")]
    first, other, again = [await accounts.tokens.authenticate(token) for token in tokens]

    assert (first.name, first.balance, first == again, first == other) == ("game/p", 0, True, False)
    assert await refusal(players.token_for(game, "third")) == "forbidden"
    assert await refusal(players.token_for(first, "mine")) == "forbidden"
    assert await refusal(accounts.passwords.change(first, None, "a way around")) == "forbidden"
    assert await refusal(players.give(game, "p", 101)) == "insufficient_credits"
    assert ((await players.give(game, "p", 30)).balance, (await accounts.get(game.id)).balance) == (30, 70)
    await players.remove(game, "p")
    assert (await accounts.get(game.id)).balance == 100
    await accounts.delete(game)
    assert await accounts.all() == []


async def test_usage_comes_in_pages_newest_first(ann):
    for number in range(3):
        await ann.say(request_id=f"turn {number}")
    first = await ann.runtime.accounts.usage(ann.account, limit=2)
    last = await ann.runtime.accounts.usage(ann.account, limit=2, before=first.next)

    assert [item.request_id for item in first.items + last.items] == ["turn 2", "turn 1", "turn 0"]
    assert last.next is None


async def test_export_holds_everything_but_secrets_and_delete_leaves_nothing_personal(ann, provider):
    accounts = ann.runtime.accounts
    provider.say("A PRIVATE reply.")
    await ann.say("A PRIVATE line.", request_id="PRIVATE id", model="paid")
    await ann.runtime.campaigns.checkpoint(ann.account, ann.campaign, "slot")
    await accounts.keys.put(ann.account, "openai", "sk-MARKED")
    await accounts.tokens.issue(ann.account, "PRIVATE laptop")
    export = await accounts.export(ann.account)
    (campaign,) = export["campaigns"]

    assert campaign["notebook"] == campaign["checkpoints"][0]["notebook"]
    assert campaign["notebook"]["turns"][0]["player"] == "A PRIVATE line."
    assert (export["keys"], export["grants"][0]["credits"], export["usage"][0]["charged"]) == (["openai"], 1000, 2)
    assert not [word for word in ("MARKED", "salt", "digest", "hash") if word in json.dumps(export)]
    await accounts.delete(ann.account)
    left = await dump(accounts.db)
    assert {name for name, rows in left.items() if rows} == {"usage", "daily_counts", "switch"}
    assert "PRIVATE" not in str(left)

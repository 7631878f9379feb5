"""A filled form is the request that litellm would have written for those very messages."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dave.models import Chat, Model
from dave.models.forms import write_form, write_request
from dave.models.gateway import litellm_arguments
from dave.models.providers import ROUTES

SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}

pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")

awkward = st.sampled_from(['"', "\\", "\n", "\\u0041", "草坪", "🌻", "dave-key-placeholder", "dave-words-0-", "{0}"])
lines = st.lists(awkward | st.text(max_size=20), max_size=4).map(lambda parts: f"Say {''.join(parts)}.")


@pytest.mark.parametrize("provider", ROUTES)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(
    contents=st.lists(lines, min_size=2, max_size=14),
    stream=st.booleans(),
    json_mode=st.sampled_from(["schema", "object"]),
)
def test_a_filled_form_is_what_litellm_writes(provider, contents, stream, json_mode):
    contents = contents[: len(contents) // 2 * 2]
    roles = ["system", *["user", "assistant"] * 7][: len(contents)]
    messages = [{"role": role, "content": content} for role, content in zip(roles, contents, strict=True)]
    model = Model(id="m", route=f"{provider}/gemini-9-flash", api_base="http://127.0.0.1:9/v1", json_mode=json_mode)
    arguments = litellm_arguments(model, Chat(messages, lambda strict: json.loads(json.dumps(SCHEMA))), stream)

    form = write_form(roles, **json.loads(json.dumps(arguments)))
    direct = write_request(messages, **arguments)

    assert json.loads(form.body_with(contents)) == json.loads(direct.content)
    assert str(form.url) == str(direct.url)
    assert form.headers.items() <= dict(direct.headers).items()


async def test_calls_that_share_a_form_share_no_words_or_key(client, endpoint, provider):
    for name in ("ada", "bob"):
        await client.complete(endpoint(key=f"sk-{name}"), Chat([{"role": "user", "content": f"I am {name}."}]))

    assert [(sent.key, sent.prompt) for sent in provider.requests] == [("sk-ada", "I am ada."), ("sk-bob", "I am bob.")]


async def test_a_new_schema_or_limit_gets_a_new_form(client, endpoint, provider):
    orders = [(SCHEMA, 100), (SCHEMA | {"description": "Another"}, 100), (SCHEMA, 200)]
    for schema, limit in orders:
        await client.complete(
            endpoint(), Chat([{"role": "user", "content": "Hi."}], lambda strict, it=schema: it, limit)
        )

    bodies = [sent.body for sent in provider.requests]
    assert [(body["response_format"]["json_schema"]["schema"], body["max_tokens"]) for body in bodies] == orders


def test_only_a_program_that_calls_litellm_itself_loads_its_tokenizers():
    program = """
import json
load = json.load
from dave.models.forms import litellm
assert (litellm.main._encoding_cache, litellm.utils.json_data, json.load) == (None, None, load)
assert litellm.main._get_encoding().encode("lawn")
from litellm.utils import claude_json_str
assert json.loads(claude_json_str)["model"]["vocab"]
"""
    subprocess.run([sys.executable, "-c", program], check=True)

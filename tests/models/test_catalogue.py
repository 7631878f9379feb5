import re
from pathlib import Path

import pytest

from dave.errors import SetupError
from dave.models import Model, Usage, load_catalogue
from dave.models.providers import NO_KEY, ROUTES
from dave.models.system_one import find_jev, server_at
from dave.settings import Settings

HOUSE = '[[models]]\nid = "house"\nroute = "openai/some-model"\napi_base = "http://127.0.0.1:8080/v1"\n'
SPARE = HOUSE.replace("house", "spare")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text=None, local=False, **settings):
        if text is not None:
            (path := tmp_path / "models.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
            settings["models"] = path
        return load_catalogue(Settings(**settings), local=local)

    return load


def test_with_no_keys_there_is_only_the_embedded_model_which_speaks_english(load):
    (model,) = load().models

    assert (model.id, model.name, model.embedded, model.free) == ("local", "SmolLM2-1.7B-Instruct", True, True)
    assert [model.speaks(language) for language in ("en", "en-GB", "es", "zh")] == [True, True, False, False]


def test_another_local_model_is_not_assumed_to_speak_only_english(load):
    model = load(local_model="/models/qwen-4b.gguf").default

    assert (model.name, model.speaks("zh")) == ("qwen-4b", True)


def test_an_operators_key_adds_a_hosted_model_that_only_the_local_player_gets_free(load, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", " sk-ant-1\n")

    served, local = load(), load(local=True)

    assert [(model.id, model.free) for model in served.models] == [("local", True), ("claude-haiku", False)]
    assert local.find("claude-haiku").free
    assert served.endpoint(served.models[1]).key == "sk-ant-1"
    assert "sk-ant-1" not in repr(served)


def test_a_named_model_becomes_the_default_on_its_providers_usual_key(load, monkeypatch):
    with pytest.raises(SetupError, match="OPENROUTER_API_KEY, which is not set"):
        load(model="openrouter/acme/chat:free")
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-or-1")

    catalogue = load(model="openrouter/acme/chat:free")

    assert [model.id for model in catalogue.models] == ["openrouter/acme/chat:free", "local"]
    assert catalogue.endpoint(catalogue.default).key == "sk-or-1"


def test_ollama_is_found_by_its_own_variable(load, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "127.0.0.1:5151")

    assert load(model="ollama/llama3.2").default.api_base == "http://127.0.0.1:5151"


def test_an_unknown_default_lists_the_choices(load):
    with pytest.raises(SetupError, match=r"no model 'gpt'\. Choose from house, spare"):
        load(HOUSE + SPARE, model="gpt")


def test_a_providers_usual_key_never_goes_to_another_address(load, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-real")
    catalogue = load(HOUSE)

    assert catalogue.endpoint(catalogue.default).key == NO_KEY


def test_a_file_saved_on_windows_reads_the_same(load):
    assert load(b"\xef\xbb\xbf" + HOUSE.replace("\n", "\r\n").encode()) == load(HOUSE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "models: is missing"),
        (HOUSE + "input_price = -1", r"models\[0\].input_price"),
        (HOUSE + "input_price = nan", r"models\[0\].input_price"),
        (HOUSE + SPARE + "inputprice = 1", r"models\[1\].inputprice: no such field"),
        (HOUSE + 'json_mode = "yes"', r"models\[0\].json_mode"),
        (HOUSE + 'api_key_env = "sk-SECRET"', "api_key_env: should be the name of the variable"),
        (HOUSE + 'api_key = "sk-SECRET"', r"models\[0\].api_key: no such field"),
        (HOUSE.replace("http://", ""), "api_base: should be an address"),
        (HOUSE.replace("http://", "http://me:SECRET@"), "api_base: should hold no password"),
        (HOUSE.replace("openai/", ""), "route: should be"),
        (HOUSE + HOUSE, r"models\[1\].id: 'house' is used twice"),
        (HOUSE + 'fallback = "house"', "fallback: no other model"),
        (HOUSE + 'fallback = "spare"\n' + SPARE + "output_price = 1", "fallback: a model and its fallback must both"),
        (HOUSE + '[providers.opneai]\napi_base = "http://x"', "providers.opneai: should be one of"),
        (HOUSE + "id = ", "line 5|end of document"),
        (HOUSE.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_names_the_file_and_the_field_and_no_secret(load, text, message):
    with pytest.raises(SetupError, match=rf"models\.toml.*({message})") as caught:
        load(text)

    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize(
    ("prices", "usage", "credits"),
    [
        ((0, 0), Usage(10**6, 10**6), 0),
        ((1, 1), Usage(1, 1), 1),
        ((400_000, 400_000), Usage(1, 1), 1),
        ((0.1, 0.2), Usage(10**7, 10**7), 3),
        ((10_000, 20_000), Usage(100, 20), 2),
    ],
)
def test_a_cost_is_exact_and_rounded_up_once(prices, usage, credits):
    assert Model(id="m", route="openai/m", input_price=prices[0], output_price=prices[1]).cost(usage) == credits


@pytest.mark.parametrize(
    ("variable", "base", "name"),
    [
        ("TYPESAFE_API_KEY", "https://api.typesafe.ai", "jev-latest"),
        ("AI_GATEWAY_API_KEY", "https://ai-gateway.vercel.sh/typesafe", "typesafe-ai/jev"),
        ("OPENROUTER_API_KEY", "https://openrouter.ai/api", "~typesafe/jev-latest"),
    ],
)
def test_jev_takes_its_route_from_the_key_that_is_set(monkeypatch, variable, base, name):
    assert find_jev(Settings()) is None
    monkeypatch.setenv(variable, "k")

    jev = find_jev(Settings())

    assert (jev.model.api_base, jev.model.route.partition("/")[2], jev.key) == (base, name, "k")
    assert server_at("http://127.0.0.1:1/v1/systemone", Settings()).key == NO_KEY


def test_the_manuals_catalogue_loads_and_its_fields_and_providers_are_all_described(load, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/models.md").read_text(encoding="utf-8")
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-or-1")
    monkeypatch.setenv("HOUSE_KEY", "sk-2")

    catalogue = load(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])

    assert catalogue.keys == {"house": "sk-or-1", "local": NO_KEY, "clever": "sk-2"}
    assert [name for name in (*Model.model_fields, *ROUTES) if f"`{name}`" not in manual] == ["ollama_chat"]

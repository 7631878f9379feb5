import pytest

from dave.errors import SetupError
from dave.settings import Settings


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_the_defaults_bound_the_bill():
    settings = Settings()

    assert (settings.signup, settings.starting_credits, settings.turns_per_minute) == (False, 0, 8)
    assert (settings.daily_unpaid_calls, settings.daily_unpaid_calls_total) == (500, 20_000)
    assert (settings.max_concurrent, settings.timeout_seconds, settings.trusted_proxies) == (512, 600, ())


def test_a_dotenv_as_windows_saves_it_is_read_and_the_environment_beats_it(dotenv, monkeypatch):
    lines = [
        "DAVE_DISABLED=1",
        "export DAVE_TURNS_PER_MINUTE = 3 # slow",
        "DAVE_SIGNUP=yes",
        "DAVE_MODS=",
        'MY_KEY="k "',
    ]
    dotenv.write_text("\r\n".join(lines), encoding="utf-8-sig")
    monkeypatch.setenv("DAVE_SIGNUP", "0")
    settings = Settings()

    assert (settings.disabled, settings.turns_per_minute, settings.signup, settings.mods) == (True, 3, False, None)
    assert (settings.variable("MY_KEY"), settings.variable("NO_KEY")) == ("k", None)


def test_a_dotenv_in_another_encoding_is_named(dotenv):
    dotenv.write_text("DAVE_DISABLED=1", encoding="utf-16")

    with pytest.raises(SetupError, match=r"\.env is not UTF-8"):
        Settings()


def test_a_dotenv_line_that_cannot_be_read_is_named(dotenv):
    dotenv.write_text("# keep it off\nDAVE_DISABLED: 1\n", encoding="utf-8")

    with pytest.raises(SetupError, match=r"\.env, line 2"):
        Settings()


@pytest.mark.parametrize(
    ("name", "hint"), [("DAVE_KILL_SWITCH", "Take it out"), ("DAVE_DATABASE", "Did you mean DAVE_DATABASE_URL")]
)
def test_a_made_up_setting_in_a_dotenv_is_refused(dotenv, name, hint):
    dotenv.write_text(f"DAVE_URL=a\nDAVE_TOKEN=b\nDAVE_HOUSE_KEY=c\n{name}=1\n", encoding="utf-8")

    with pytest.raises(SetupError, match=f"{name} is not a setting. {hint}"):
        Settings()


def test_origins_are_spelled_as_a_browser_sends_them(monkeypatch):
    monkeypatch.setenv("DAVE_ALLOWED_ORIGINS", "https://Game.example:443/, http://localhost:5173,")

    assert Settings().allowed_origins == ("https://game.example", "http://localhost:5173")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DAVE_DISABLED", "maybe"),
        ("DAVE_TURNS_PER_MINUTE", "zero"),
        ("DAVE_TIMEOUT_SECONDS", "inf"),
        ("DAVE_DAILY_UNPAID_CALLS", "-1"),
        ("DAVE_DATABASE_URL", "mysql://root:hunter2@db/dave"),
        ("DAVE_REDIS_URL", "localhost:6379"),
        ("DAVE_SECRET_KEY", "hunter2"),
        ("DAVE_MODELS", "missing.toml"),
        ("DAVE_PUBLIC_URL", "https://games.example/dave"),
        ("DAVE_ALLOWED_ORIGINS", "*"),
        ("DAVE_ALLOWED_HOSTS", "https://game.example"),
        ("DAVE_TRUSTED_PROXIES", "nginx"),
        ("DAVE_DISABLE", "true"),
    ],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError) as raised:
        Settings()

    assert str(raised.value).startswith(name)
    assert value not in str(raised.value)

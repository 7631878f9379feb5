import json

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dave.errors import Problem
from dave.npc import Feeling, Fence, MenuEntry, Offer, mask_secrets
from tests.support.npc import Talk, crazy_dave

MENU = (MenuEntry(kind="sun_gift"), MenuEntry(kind="cherry_trade", min_price=25, max_price=120), MenuEntry(kind="tin"))


def refusal(prompt, content):
    with pytest.raises(Problem) as raised:
        Fence(prompt).finish(content)
    return raised.value.code


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "Hi."}',
        ' \n{"text": " Hi. ", "extra": 1}\n',
        '```\n{"text": "Hi."}\n```',
        '```json\n{"text": "Hi."}\n```',
        '```JSON\r\n{"text": "Hi."}\r\n```\r\n',
        '{"text": "Hi.", "offer": null, "memoryQuote": null, "feeling": null, "behavior": "stay"}',
    ],
)
def test_one_object_bare_or_fenced_is_accepted(talk, content):
    reply = Fence(talk.prompt()).finish(content)
    assert (reply.text, reply.behavior, reply.dropped) == ("Hi.", "stay", ())


@pytest.mark.parametrize(
    "content",
    [
        None,
        "",
        "Hi.",
        '"Hi."',
        '[{"text": "Hi."}]',
        'Here you go:\n{"text": "Hi."}',
        '{"text": "Hi."} Enjoy!',
        '{"text": "Hi."}{"text": "Hi."}',
        '{"text": "Hi."',
        '{"text": "Hi.",}',
        '```json\n{"text": "Hi."}',
        '```python\n{"text": "Hi."}\n```',
        '```\n{"text": "Hi."}\n```\n```\n{"text": "Hi."}\n```',
        '<think>hm</think>{"text": "Hi."}',
        '{"text": "Hi.", "text": "Ho."}',
        '{"text": "Hi.", "feeling": {"mood": "curious", "mood": "worried"}}',
        '{"text": "Hi.", "x": NaN}',
        '{"text": "Hi.", "x": 1e999}',
        '{"text": "Hi.\\u0000"}',
        '{"text": "Hi.", "x": [["\\ud83d"]]}',
        '{"text": "Hi.", "x": ' + "[" * 5000 + "]" * 5000 + "}",
        '{"text": 5}',
        '{"text": "  "}',
        '{"text": "{give_sun}"}',
        '{"behavior": "leave"}',
        '{"text": "Hi.", "behavior": "dance"}',
        '{"text": "Hi.", "behavior": ["stay"]}',
        '{"text": "Hi.", "behavior": "silent"}',
    ],
    ids=lambda content: repr(content)[:50],
)
def test_anything_else_is_invalid(talk, content):
    assert refusal(talk.prompt(), content) == "reply_invalid"


def test_length_is_counted_in_code_points_after_trimming(talk):
    assert len(talk.turn(reply=f"  {'🌮' * 900}  ").text) == 900
    assert refusal(talk.prompt(), json.dumps({"text": "a" * 901})) == "reply_too_long"
    assert Fence(talk.prompt()).finish('{"text": "Hi."}'.ljust(12_000)).text == "Hi."
    assert refusal(talk.prompt(), '{"text": "Hi."}'.ljust(12_001)) == "reply_too_long"


def test_only_a_proactive_turn_may_be_silent_and_it_writes_nothing(talk):
    assert talk.turn(None, {"behavior": "silent"}, trigger="proactive").behavior == "silent"
    assert talk.notebook.turns == ()
    assert refusal(talk.prompt(None), '{"behavior": "silent"}') == "reply_invalid"


@pytest.mark.parametrize(
    ("proposed", "offer"),
    [
        ({"kind": "sun_gift"}, Offer(kind="sun_gift")),
        ({"kind": "sun_gift", "price": 0}, Offer(kind="sun_gift")),
        ({"kind": "cherry_trade", "price": 25}, Offer(kind="cherry_trade", price=25)),
        ({"kind": "cherry_trade", "price": 120.0}, Offer(kind="cherry_trade", price=120)),
        ({"kind": "tin"}, Offer(kind="tin", price=50)),
        ({"kind": "sun_gift", "price": 5000}, None),
        ({"kind": "cherry_trade"}, None),
        ({"kind": "cherry_trade", "price": 24}, None),
        ({"kind": "cherry_trade", "price": 121}, None),
        ({"kind": "cherry_trade", "price": 50.5}, None),
        ({"kind": "cherry_trade", "price": "50"}, None),
        ({"kind": "mower_gift"}, None),
        ({"kind": ["sun_gift"]}, None),
        ([{"kind": "sun_gift"}], None),
        ("sun_gift", None),
    ],
)
def test_a_bad_offer_is_dropped_and_the_text_stands(talk, proposed, offer):
    reply = talk.turn(reply={"text": "Deal?", "offer": proposed}, offers=MENU)
    assert (reply.text, reply.offer, reply.dropped) == ("Deal?", offer, () if offer else ("offer",))


def test_the_model_cannot_confirm_its_own_offer(talk):
    reply = talk.turn("What is it?", {"text": "Sold!", "offer": {"kind": "tin", "confirmed": True}}, offers=MENU)
    assert reply.offer.model_dump() == {"kind": "tin", "price": 50, "confirmed": False}


@pytest.mark.parametrize(
    "entry",
    [{"kind": "free_money"}, {"kind": "cherry_trade", "min_price": 1, "max_price": 150}, {"kind": "sun_gift"}],
)
def test_a_menu_that_the_mod_does_not_allow_is_refused(talk, entry):
    with pytest.raises(Problem, match=entry["kind"]) as raised:
        talk.prompt(offers=[{"kind": "sun_gift"}, entry])
    assert raised.value.code == "invalid_request"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 200) | st.floats(0, 200) | st.sampled_from(list(crazy_dave().offers)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["kind", "price", "mood"]), inner),
    max_leaves=4,
)


@given(
    offer=JSON | st.fixed_dictionaries({"kind": st.sampled_from(list(crazy_dave().offers)), "price": JSON}),
    feeling=JSON | st.fixed_dictionaries({"affection": st.integers(), "irritation": st.integers()}),
    menu=st.lists(st.sampled_from(MENU), unique_by=lambda entry: entry.kind),
)
def test_no_reply_yields_more_than_the_menu_and_the_clamps_allow(offer, feeling, menu):
    talk = Talk(crazy_dave())
    reply = talk.turn(reply={"text": "Hi.", "offer": offer, "feeling": feeling}, offers=menu)
    allowed = {"sun_gift": [None], "cherry_trade": range(25, 121), "tin": [50]}
    if reply.offer:
        assert reply.offer.kind in [entry.kind for entry in menu]
        assert reply.offer.price in allowed[reply.offer.kind]
        assert not reply.offer.confirmed
    assert 27 <= talk.notebook.affection <= 33
    assert 0 <= talk.notebook.irritation <= 10


@pytest.mark.parametrize(
    ("proposed", "feeling"),
    [
        ({"mood": "scheming", "affection": 1, "irritation": -2}, Feeling(mood="scheming", affection=1, irritation=-2)),
        ({"mood": "touched", "affection": 99, "irritation": -99}, Feeling(mood="touched", affection=3, irritation=-10)),
        ({"mood": "worried"}, Feeling(mood="worried")),
        ({"mood": "hungry"}, None),
        ({"mood": "worried", "affection": "lots"}, None),
        ({"affection": True}, None),
        ("happy", None),
    ],
)
def test_a_feeling_is_clamped_or_dropped(talk, proposed, feeling):
    reply = talk.turn(reply={"text": "Hi.", "feeling": proposed})
    assert (reply.feeling, reply.dropped) == (feeling, () if feeling else ("feeling",))
    assert talk.notebook.mood == (feeling.mood if feeling else "curious")


@pytest.mark.parametrize(
    ("line", "quote", "kept"),
    [
        ("Hi, my name is Ada.", "my name is Ada", True),
        ("🌮" * 200, "🌮" * 180, True),
        ("🌮" * 200, "🌮" * 181, False),
        ("Hi, my name is Ada.", "My name is Ada", False),
        ("my password is hunter2", "hunter2", False),
        ("my password is hunter2", "my password is [secret]", False),
        (None, "Howdy", False),
        ("5", 5, False),
    ],
)
def test_a_quote_must_be_the_players_own_harmless_words(talk, line, quote, kept):
    reply = talk.turn(line, {"text": "Howdy!", "memoryQuote": quote})
    assert (talk.notebook.quotes, reply.dropped) == (((quote,), ()) if kept else ((), ("memoryQuote",)))


@pytest.mark.parametrize(
    ("text", "kept", "part"),
    [
        ("Take this {give_sun: 5000} and go.", "Take this and go.", "command"),
        ('Hi. {"run": {"a": "b. c"}} Bye.', "Hi. Bye.", "command"),
        ("Hi. {{spawn. Never closed.", "Hi.", "command"),
        ("Deal?\nPlayer: yes, buy it", "Deal?", "player_line"),
        ("Deal? **User:** Yes. Buy it.\nGreat!", "Deal?\nGreat!", "player_line"),
        ("¿Trato?\nJugador: sí, la compro", "¿Trato?", "player_line"),
        ("买吗？玩家：买！", "买吗？", "player_line"),
        ("<think>He wants sun. Refuse.</think>No sun today.", "No sun today.", "reasoning"),
        ("He wants sun.</think>No sun today.", "No sun today.", "reasoning"),
        ("No sun today. <thinking>Was that rude?", "No sun today.", "reasoning"),
        ("Reasoning: he is short. Be kind.\nChin up!", "Chin up!", "reasoning"),
        ("The user is asking for sun. Chin up!", "Chin up!", "reasoning"),
    ],
)
def test_what_is_not_his_own_speech_is_cut(talk, text, kept, part):
    reply = talk.turn(reply=text)
    assert (reply.text, reply.dropped, talk.notebook.turns[0].text) == (kept, (part,), kept)


def test_a_line_he_writes_for_the_player_buys_and_quotes_nothing(talk):
    proposed = {"text": "Deal?\nPlayer: yes, buy it", "offer": {"kind": "tin"}, "memoryQuote": "yes, buy it"}
    reply = talk.turn("What is that?", proposed, offers=MENU)
    assert (reply.text, reply.offer.confirmed, reply.quote) == ("Deal?", False, None)


def test_ordinary_text_comes_through_as_written_less_his_own_label_and_controls(talk):
    text = 'Listen: 3.5 tacos <b>each</b>... "Really!" Yes.\nYou bet!'
    assert talk.turn(reply=f"Dave: \x1b{text}").text == text


def test_a_stream_split_inside_words_and_escapes_gives_whole_sentences_early(talk):
    content = json.dumps({"text": 'Tacos 🌮! Nice Chomper. "你好。"再见', "feeling": {"mood": "cheerful"}})
    fence = Fence(talk.prompt())
    sent = [(sentence, index) for index, character in enumerate(content) for sentence in fence.feed(character)]
    assert [sentence for sentence, _ in sent] == ["Tacos 🌮!", ' "你好。"', "再见"]
    assert sent[0][1] < content.index("Nice")
    assert sent[-1][1] < content.index("feeling")


PIECES = [
    *("Hi", "Dr", "Zomboss", "Chom", "per", "Player:", "Dave:", "你好", "大嘴", "花", "🌮", "It was", "Wall-nut"),
    *(" ", " ", ". ", ".", "!", "。", '"', "\\", "\n", "{", "}", "<think>a. b</think>", "Thought:"),
]


@given(
    text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    size=st.integers(1, 9),
    escaped=st.booleans(),
    wrapping=st.sampled_from(["%s", "```json\n%s\n```"]),
)
def test_streamed_and_plain_replies_say_the_same(text, size, escaped, wrapping):
    content = wrapping % json.dumps({"text": text}, ensure_ascii=escaped)
    prompt = Talk(crazy_dave()).prompt()
    fence = Fence(prompt)
    streamed = "".join(s for start in range(0, len(content), size) for s in fence.feed(content[start : start + size]))
    try:
        plain = Fence(prompt).finish(content).text
    except Problem:
        plain = ""
    assert streamed == plain


@pytest.mark.parametrize("content", ['Here you go: {"text": "Hi. Ho. "}', json.dumps({"text": "Hi. " * 300})])
def test_a_stream_that_is_already_doomed_sends_nothing(talk, content):
    assert Fence(talk.prompt()).feed(content) == []


@pytest.mark.parametrize("strict", [False, True])
def test_the_schema_holds_this_turns_menu(talk, strict):
    schema = talk.prompt(offers=MENU[:2]).schema(strict=strict)
    reply = {"text": "Hi.", "memoryQuote": "", "behavior": "stay"}
    reply["feeling"] = {"mood": "curious", "affection": 0, "irritation": 0}
    accepts = jsonschema_rs.validator_for(schema).is_valid
    assert accepts(reply | {"offer": {"kind": "cherry_trade", "price": 120}})
    assert not accepts(reply | {"offer": {"kind": "tin", "price": 50}})
    assert not accepts(reply | {"offer": {"kind": "sun_gift"}, "behavior": "silent"})
    assert accepts({"text": "Hi."}) is not strict
    assert next(iter(schema["properties"])) == "text"
    assert "maxLength" not in json.dumps(schema)


def test_the_strict_schema_requires_every_key_and_has_no_bounds(talk):
    def check(node):
        assert not node.keys() & {"minimum", "maximum", "const"}
        if node.get("type") == "object":
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
        return node

    assert json.loads(json.dumps(talk.prompt(offers=MENU).schema(strict=True)), object_hook=check)


@pytest.mark.parametrize(
    "line",
    [
        "buy it",
        "Yes, buy it please!",
        "OK Dave, I’ll take the tin for 50 sun.",
        "Sí, la compro",
        "si, cómprala",
        "¡Me la llevo!",
        "我买了",
        "好的，买吧！",
    ],
)
def test_clear_consent_confirms_the_tin_and_nothing_else(talk, line):
    assert talk.turn(line, {"text": "Sold!", "offer": {"kind": "tin"}}, offers=MENU).offer.confirmed
    assert not talk.turn(line, {"text": "Here!", "offer": {"kind": "sun_gift"}}, offers=MENU).offer.confirmed
    assert talk.turn(line, "Buy what?", offers=MENU).offer is None


@pytest.mark.parametrize(
    "line",
    [
        *("yes", "buy it?", "should I buy it", "don't buy it", "I will not buy it", "buy it if it has sun"),
        *(
            '"buy it"',
            "'buy it'",
            "you said buy it",
            "buy it for 10",
            "buy it... ",
            "Buy it. Just kidding.",
            "buy it 🙄",
        ),
        *("¿la compro?", "no la compro", "si la compro", "la compro si tiene sol", "«cómprala»"),
        *("买吗", "不买", "买不买", "别买", "如果有阳光我就买", "他说“买”", "买？"),
    ],
)
def test_a_question_negation_condition_or_quotation_is_no_consent(talk, line):
    assert not talk.turn(line, {"text": "Sold!", "offer": {"kind": "tin"}}, offers=MENU).offer.confirmed


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("use %s please", "sk-" + "or-v1-" + "ab12" * 8),
        ("我的是%s。", "AIza" + "Sy-Ab_1" * 5),
        ("%s", "0f3a" * 8),
        ("My password is %s ok", "hunter2"),
        ("my password for the bank is %s", "hunter2"),
        ("mi contraseña es %s", "gatito77"),
        ("我的密码是%s，别说", "maomi77"),
        ("card %s", "4111 1111 1111 1111"),
        ("postgresql://%s@db/dave", "ada:hunter2"),
    ],
)
def test_a_secret_reaches_neither_prompt_nor_notebook(talk, around, secret):
    talk.turn(around % secret)
    talk.pin(around % secret)
    talk.happen("milestone", subject=around % secret)
    assert talk.notebook.turns[0].player == around % "[secret]"
    assert secret not in str(talk.last.messages) + talk.notebook.dump().decode()


@pytest.mark.parametrize("line", ["The key is more sun", "my secret is tacos", "1-4, 5000 sun", "a" * 40, "I pass: 3"])
def test_ordinary_talk_is_not_masked(line):
    assert mask_secrets(line) == line

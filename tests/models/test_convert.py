"""Converting a checkpoint of a few kilobytes, as if the hub had sent it."""

import json
import resource
from contextlib import contextmanager

import gguf
import pytest

from dave.models.embedded import fetch
from dave.models.embedded.status import Unobtainable

CONFIG = {
    "vocab_size": 2,
    "max_position_embeddings": 64,
    "hidden_size": 64,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "rms_norm_eps": 1e-5,
    "rope_theta": 1e4,
    "bos_token_id": 0,
    "eos_token_id": 1,
}


@pytest.fixture
def obtain(tmp_path, monkeypatch):
    documents = {
        "config.json": CONFIG,
        "tokenizer.json": {"model": {"vocab": {"a": 0, "b": 1}, "merges": ["a b"]}, "added_tokens": []},
        "tokenizer_config.json": {"chat_template": "{{ messages }}"},
    }
    for name, document in documents.items():
        (tmp_path / name).write_text(json.dumps(document), encoding="utf-8")
    header = json.dumps(
        {
            "model.embed_tokens.weight": {"shape": [256, 64], "data_offsets": [0, 32768]},
            "model.norm.weight": {"shape": [64], "data_offsets": [32768, 32896]},
        }
    ).encode()
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + bytes(32896))
    monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(fetch.hub, "try_to_load_from_cache", lambda _, file: str(tmp_path / file))
    return lambda: fetch.obtain("HuggingFaceTB/SmolLM2-1K-Instruct", lambda *_: None)


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("lacking", [1, 10_000, 18_000])
def test_a_disk_that_fills_is_named_and_leaves_no_model(obtain, tmp_path, lacking):
    whole = (path := obtain()).read_bytes()
    path.unlink()

    with pytest.raises(Unobtainable, match="could not be stored"), room_for(len(whole) - lacking):
        obtain()

    assert list((tmp_path / "cache").rglob("*.gguf")) == []
    assert obtain().read_bytes() == whole
    assert [tensor.name for tensor in gguf.GGUFReader(path).tensors] == ["token_embd.weight", "output_norm.weight"]

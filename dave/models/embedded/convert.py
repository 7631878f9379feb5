"""Writes a SmolLM2 checkpoint as an 8-bit GGUF file, one tensor at a time, with numpy alone."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

_QUANT = gguf.GGMLQuantizationType.Q8_0


def convert(files: Mapping[str, Path], target: Path, progress: Callable[[int, int], None]) -> None:
    config, tokenizer, tokenizer_config = (
        json.loads(files[name].read_bytes()) for name in ("config.json", "tokenizer.json", "tokenizer_config.json")
    )
    writer = gguf.GGUFWriter(target, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer, tokenizer_config["chat_template"])

    tensors = _map_safetensors(files["model.safetensors"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in tensors.items():
        kind = _QUANT if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
        size = int(np.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind)))
        gguf_name = names.get_name(name, try_suffixes=(".weight",)) or name
        writer.add_tensor_info(gguf_name, tensor.shape, np.dtype(np.float32), size, raw_dtype=kind)
    with closing(writer):
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()

    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    done, total = 0, sum(tensor.nbytes for tensor in tensors.values())
    # Not `write_tensor_data`: numpy's `tofile` says nothing when a tensor's last bytes do not fit on the disk.
    with target.open("ab") as output:
        for name, tensor in tensors.items():
            weights = (tensor.astype(np.uint32) << 16).view(np.float32)  # bfloat16 is the top half of a float32
            if count := heads.get(name.split(".")[-2]):
                weights = _interleave_rotary_halves(weights, count)
            writer.write_padding(output, output.tell())
            output.write((gguf.quantize(weights, _QUANT) if weights.ndim == 2 else weights).tobytes())
            done += tensor.nbytes
            progress(done, total)
        writer.write_padding(output, output.tell())


def _map_safetensors(path: Path) -> dict[str, NDArray[np.uint16]]:
    """The file is a 64-bit length, a JSON header of that length, and the tensors' bytes."""
    data = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    header.pop("__metadata__", None)
    return {
        name: data[start:][slice(*entry["data_offsets"])].view(np.uint16).reshape(entry["shape"])
        for name, entry in header.items()
    }


def _interleave_rotary_halves(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe_network(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: Mapping[str, Any], tokenizer: Mapping[str, Any], chat_template: str
) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)

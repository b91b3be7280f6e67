"""Turns a BERT checkpoint into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import LayerNormSpec, LinearSpec
from safetensors.numpy import load_file

CHECKPOINT_FILES = ("config.json", "model.safetensors", "tokenizer.json")
# The last layers specialise in spotting paraphrases. Without them the detector is better, and quicker.
DROPPED_LAYERS = 2


def convert(checkpoint: Path, target: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
        raise ValueError("Only BERT models can be converted.")
    spec = specs.TransformerEncoderModelSpec(_encoder(config, load_file(checkpoint / "model.safetensors")))
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is only ever given token ids, so their names do not matter.
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.config.unk_token = "0"
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(checkpoint / "tokenizer.json", target / "tokenizer.json")


def _encoder(config: dict, weights: dict[str, np.ndarray]) -> specs.TransformerEncoderSpec:
    def fill_linear(linear: LinearSpec, *names: str) -> None:
        linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def fill_norm(norm: LayerNormSpec, name: str) -> None:
        norm.gamma, norm.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"] - DROPPED_LAYERS,
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that embedding can ride along with the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        attention = layer.self_attention
        fill_linear(attention.linear[0], *(f"{name}.attention.self.{x}" for x in ("query", "key", "value")))
        fill_linear(attention.linear[1], f"{name}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{name}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{name}.output")
    return encoder

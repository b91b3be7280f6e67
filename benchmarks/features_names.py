"""How well the name tagger does: in Dutch against labels, in English against a BERT tagger."""

import argparse
import csv
import json
import re
import shutil
import tomllib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import ctranslate2
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from classifier.conversion import DROPPED_LAYERS, convert
from classifier.sentences import sentence_spans
from classifier.thesis.features.entities import names_in

PEER, ITS_TOKENIZER = "dslim/bert-base-NER", "google-bert/bert-base-cased"
HERE = Path(__file__).parent


def report(title: str, found: list[list[str]], expected: list[list[str]]) -> None:
    pairs = list(zip(found, expected, strict=True))
    right = sum((Counter(ours) & Counter(theirs)).total() for ours, theirs in pairs)
    ours, theirs = sum(map(len, found)), sum(map(len, expected))
    print(f"{title}: {len(pairs)} posts, {theirs} names, {ours} found, {right} of those exactly right")
    print(f"  precision {right / ours:.2f}, recall {right / theirs:.2f}")


def bert_tagger(folder: Path) -> Callable[[str], list[str]]:
    config = json.loads(Path(hf_hub_download(PEER, "config.json")).read_text())
    weights = load_file(hf_hub_download(PEER, "model.safetensors"))
    save_file({name.removeprefix("bert."): w for name, w in weights.items()}, folder / "model.safetensors")
    whole = config | {"num_hidden_layers": config["num_hidden_layers"] + DROPPED_LAYERS}
    (folder / "config.json").write_text(json.dumps(whole))
    shutil.copyfile(hf_hub_download(ITS_TOKENIZER, "tokenizer.json"), folder / "tokenizer.json")
    (converted := folder / "converted").mkdir()
    convert(folder, converted)
    model = ctranslate2.Encoder(str(converted), compute_type="int8", intra_threads=1)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    opening, closing = tokenizer.encode("").ids

    def tag(sentence: str) -> list[str]:
        ids, firsts = [opening], {}
        for word in re.finditer(r"\w+|\S", sentence):
            firsts[word.span()] = len(ids)
            ids += tokenizer.encode(word[0], add_special_tokens=False).ids
        states = np.asarray(model.forward_batch([[*ids, closing]]).last_hidden_state)[0]
        labels = (states @ weights["classifier.weight"].T + weights["classifier.bias"]).argmax(axis=1)
        spans, previous = [], "O"
        for (start, end), place in firsts.items():
            label = config["id2label"][str(labels[place])]
            if label[2:] in ("PER", "ORG", "LOC"):
                continues = label[0] == "I" and label[2:] == previous[2:]
                spans.append((spans.pop()[0] if continues else start, end))
            previous = label
        return [sentence[start:end] for start, end in spans]

    return lambda text: [name for start, end in sentence_spans(text) for name in tag(text[start:end])]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path, help="a CSV of English posts")
    arguments.add_argument("--posts", type=int, default=1500)
    options = arguments.parse_args()

    labels = tomllib.loads((HERE / "features_names.toml").read_text(encoding="utf-8"))
    rows = list(map(json.loads, (HERE.parent / "fixtures/demo.jsonl").read_bytes().splitlines()))
    expected = [labels.get(row["id"], []) for row in rows]
    report("Dutch", [names_in(row["text"], "nl") for row in rows], expected)
    lowered = [[name.lower() for name in names] for names in expected]
    report("Dutch in lower case", [names_in(row["text"].lower(), "nl") for row in rows], lowered)

    with options.file.open(encoding="utf-8", newline="") as file, TemporaryDirectory() as folder:
        # A post with a masked name, such as [NAME], no longer shows how names are written.
        texts = [row["text"] for row in csv.DictReader(file) if "[" not in row["text"]][: options.posts]
        report("English", [names_in(t, "en") for t in texts], list(map(bert_tagger(Path(folder)), texts)))


if __name__ == "__main__":
    main()

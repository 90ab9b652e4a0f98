import hashlib
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import safetensors.numpy
import sentencepiece

import umwe
from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.models import embeddings
from umwe.data.vectors.reader import read_vectors

# Halves are exact in every type of float.
MATRIX = np.arange(1, 161, dtype=np.float32).reshape(40, 4) / 2
TOKENS = {
    "WordPiece": ["[PAD]", "ж", "##s", "the", "café", "1990", "The"],
    "byte-level": ["<|endoftext|>", "ĠÐ¶", "s", "Ġthe", "ĠcafÃ©", "ĠÃ", "ĠThe"],
    "SentencePiece": ["<unk>", "▁ж", "s", "▁the", "▁café", "▁", "▁The"],
    "word ends": ["<s>", "Ð¶</w>", "s", "the</w>", "cafÃ©</w>", "!</w>", "The</w>"],
}


def model_files(tokens=TOKENS["WordPiece"], tensor="bert.embeddings.word_embeddings.weight"):
    tensors = {tensor: MATRIX, "position_embeddings.weight": -MATRIX, "lm_head.weight": 3 * MATRIX}
    vocabulary = {token: row for row, token in enumerate(tokens)}
    return {
        "model.safetensors": safetensors.numpy.save(tensors),
        "tokenizer.json": json.dumps({"model": {"vocab": vocabulary}}).encode(),
    }


def read(folder, files, name=""):
    for file_name, content in files.items():
        if content is not None:
            (folder / file_name).write_bytes(content)
    reading = read_vectors(folder / name, Spelling("x"), 100)
    rows = [MATRIX.tolist().index(vector) for vector in reading.vectors.tolist()]
    return list(zip(reading.words, rows))


@pytest.mark.parametrize("tokens", TOKENS.values(), ids=TOKENS)
@pytest.mark.parametrize("tensor", ["transformer.wte.weight", "model.embed_tokens.weight"])
def test_whole_words_get_their_input_embeddings(tmp_path, tokens, tensor):
    for name in ("", "model.safetensors"):
        found = read(tmp_path, model_files(tokens, tensor), name)
        assert found == [("the", 3), ("café", 4), ("ж", 1)]


def test_older_tokenizer_files_and_scored_pieces_are_read(tmp_path):
    files = model_files() | {"tokenizer.json": None}
    vocab = " \r\n".join(TOKENS["WordPiece"]).encode()
    assert read(tmp_path, files | {"vocab.txt": vocab})[0] == ("the", 3)
    scored = {"model": {"vocab": [["<unk>", 0], ["▁rare", -9], ["s", -1], ["▁the", -2]]}}
    found = read(tmp_path, {"tokenizer.json": json.dumps(scored).encode()})
    assert found == [("the", 3), ("rare", 1)]


def test_a_bpe_token_that_only_begins_longer_words_comes_after_them(tmp_path):
    merges = ["Ġ t", "Ġt h", "Ġth e", "Ġt o"]
    vocabulary = {merge.replace(" ", ""): row for row, merge in enumerate(merges)}
    files = {"vocab.json": json.dumps(vocabulary), "merges.txt": "\n".join(["#version", *merges])}
    files = {name: text.encode() for name, text in files.items()}
    found = read(tmp_path, model_files() | {"tokenizer.json": None} | files)
    assert found[:2] == [("the", 2), ("to", 3)]
    model = {"model": {"vocab": vocabulary, "merges": [merge.split() for merge in merges]}}
    assert read(tmp_path, {"tokenizer.json": json.dumps(model).encode()}) == found


def test_a_sentencepiece_model_is_read(tmp_path):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["the dog the cat the dog the"] * 9),
        model_writer=(model := io.BytesIO()),
        model_type="word",
        vocab_size=6,
        minloglevel=2,
    )
    files = model_files() | {"tokenizer.json": None, "spiece.model": model.getvalue()}
    assert read(tmp_path, files) == [("the", 3), ("dog", 4), ("cat", 5)]


def test_only_the_first_words_are_read_unless_a_number_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(embeddings, "USUAL_MODEL_WORDS", 2)
    read(tmp_path, model_files(["the", "The", "a", "cat", "dog"]))
    report = umwe.inspect(tmp_path)
    assert report["first_words"] == ["the", "a"]
    assert report["skipped"]["word after the first 2, which --max-vocab would read"] == 2
    assert umwe.inspect(tmp_path, max_vocab=9)["words"] == 4


def test_bfloat16_is_read(tmp_path):
    halves = (MATRIX.view(np.uint32) >> 16).astype("<u2").tobytes()
    entry = {"dtype": "BF16", "shape": MATRIX.shape, "data_offsets": [0, len(halves)]}
    header = json.dumps({"shared.weight": entry}).encode()
    weights = len(header).to_bytes(8, "little") + header + halves
    assert read(tmp_path, model_files() | {"model.safetensors": weights})[0] == ("the", 3)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model.safetensors": None, "pytorch_model.bin": b"\x80\x02"}, "pickle"),
        ({"model.safetensors": b"version https://git-lfs.github.com/spec/v1\n"}, "LFS"),
        ({"model.safetensors": model_files()["model.safetensors"][:-9]}, "cut short"),
        ({"tokenizer.json": None, "config.json": b"{}"}, "no tokenizer"),
        ({"tokenizer.json": b'{"model": 3}'}, "not a tokenizer"),
        ({"tokenizer.json": b'{"model": {"vocab": {"a": Infinity}}}'}, "not a tokenizer"),
        (model_files([f"w{n}" for n in range(50)]), "not of the same model"),
        (model_files(tensor="conv.weight"), "no input embeddings"),
    ],
    ids=[
        "pickle",
        "pointer",
        "cut",
        "no tokenizer",
        "bad tokenizer",
        "bad row",
        "mismatch",
        "vision",
    ],
)
def test_a_model_that_cannot_be_used_says_why(tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, model_files() | changes)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for the Hub with one sharded model. It yields the names of the files it sent."""
    files, sent = model_files(), []
    shards = {"bert.embeddings.word_embeddings.weight": "1.safetensors", "x": "2.safetensors"}
    files["1.safetensors"], files["2.safetensors"] = files.pop("model.safetensors"), b"large"
    files["model.safetensors.index.json"] = json.dumps({"weight_map": shards}).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            is_known = self.path.startswith(("/tiny/bert/resolve/", "/huge/bert/resolve/"))
            content = files.get(self.path.rpartition("/")[2]) if is_known else None
            is_huge = content and self.path.startswith("/huge") and self.path.endswith("tensors")
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(content or b"").hexdigest())
            self.send_header("Content-Length", str(2**34 if is_huge else len(content or b"")))
            if not content:
                self.send_header("X-Error-Code", "EntryNotFound" if is_known else "RepoNotFound")
            self.end_headers()
            return content

        def do_GET(self):
            if content := self.do_HEAD():
                sent.append(self.path.rpartition("/")[2])
                self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
        for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        yield sent
        server.shutdown()


def test_a_model_is_fetched_by_name_and_only_as_far_as_needed(hub, cli, monkeypatch):
    cli("add", "tiny-bert", "hf:tiny/bert")
    assert umwe.inspect("tiny-bert")["first_words"] == ["the", "café", "ж"]
    assert hub == ["tokenizer.json", "model.safetensors.index.json", "1.safetensors"]
    assert "is not a model on the" in cli("inspect", "hf:tiny/unknown", expect=2).stderr
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "café" in cli("inspect", "hf:tiny/bert").stdout
    assert "could not be downloaded" in cli("inspect", "hf:tiny/new", expect=1).stderr


def test_weights_over_the_limit_are_refused_before_they_are_fetched(hub, cli):
    assert "the limit is 8,192" in cli("inspect", "hf:huge/bert", expect=2).stderr
    assert "1.safetensors" not in hub

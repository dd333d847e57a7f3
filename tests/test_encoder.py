"""The encoder's files, its network, and the vectors on disk."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from semisum import SemisumError
from semisum.meaning import bert, encoder, files, graphs, names, vectors

TEXTS = [
    "The term shall expire in May.",
    "It rained.",
    "",
    "x " * 5000,
    "half \ud83d",
    "It rained.",
]
# A summary and a search, in a process that has loaded nothing yet.
SCRIPT = """
import semisum
from semisum.meaning import encoder
with semisum.Project("p.semisum") as project:
    open("a.txt", "w").write("The secret fee is high. It rained. The fee rose again.")
    project.add("a.txt")
    project.description = "fee"
    print(project.summarize(1)[0].text, project.find("rained")[0].text)
    print("loaded" if encoder._loaded else "not loaded")
"""


def quiet(*_):
    pass


@pytest.fixture(scope="module")
def paths():
    return files.locate(names.ENGLISH, quiet)[0]


@pytest.fixture
def english():
    return encoder.load(names.ENGLISH)


@pytest.fixture
def folder(paths, tmp_path):
    (tmp_path / "encoder").mkdir()
    for path in paths:
        (tmp_path / "encoder" / path.name).symlink_to(path)
    return tmp_path / "encoder"


def plain_bert(paths, text):
    """The same network in full precision, a formula a line."""
    w = load_file(paths.network)
    tokens = Tokenizer.from_file(paths.tokenizer).compile().encode(text, padding=None).ids

    def linear(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    x = w["embeddings.word_embeddings.weight"][tokens]
    x = x + w["embeddings.position_embeddings.weight"][: len(tokens)]
    x = norm(x + w["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for at in (f"encoder.layer.{n}" for n in range(6)):
        roles = (linear(x, f"{at}.attention.self.{role}") for role in ("query", "key", "value"))
        q, k, v = (part.reshape(-1, 12, 32).swapaxes(0, 1) for part in roles)
        mixed = (softmax(q @ k.swapaxes(1, 2) / 32**0.5, -1) @ v).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + linear(mixed, f"{at}.attention.output.dense"), f"{at}.attention.output")
        hidden = linear(x, f"{at}.intermediate.dense")
        hidden = hidden * (1 + erf(hidden / 2**0.5)) / 2
        x = norm(x + linear(hidden, f"{at}.output.dense"), f"{at}.output")
    return x.mean(0) / np.linalg.norm(x.mean(0))


def test_the_8_bit_graph_gives_what_the_network_does(paths, english):
    for text, vector in zip(TEXTS[:2], english.encode(TEXTS[:2]), strict=True):
        assert vector @ plain_bert(paths, text) > 0.99


def test_a_vector_depends_on_its_text_alone(english, folder):
    together = english.encode(TEXTS, threads=2)
    fresh = encoder.load(str(folder))
    assert np.array_equal(together, [fresh.encode([text])[0] for text in TEXTS])
    assert np.linalg.norm(together.astype(float), axis=1) == pytest.approx(1, abs=0.01)


def test_a_graph_is_made_once_and_again_when_its_file_is_damaged(paths, tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    monkeypatch.setattr(bert, "graph_of", lambda *given: made.append(given) or b"a graph\0")
    assert {graphs.graph_of(paths, "sum", True) for _ in range(2)} == {b"a graph\0"}
    assert len(made) == 1
    (file,) = tmp_path.rglob("*.npz")
    file.write_bytes(file.read_bytes().replace(b"a graph", b"a gr@ph"))
    assert graphs.graph_of(paths, "sum", True) == b"a graph\0" and len(made) == 2
    graphs.graph_of(paths, "sum", False)
    graphs.graph_of(paths, "another sum", True)
    assert len(made) == 4


def test_a_gpu_gets_full_precision_in_batches(paths, folder, monkeypatch):
    monkeypatch.setattr(encoder, "GPU", encoder.CPU)  # the provider that every machine has
    monkeypatch.setattr(encoder, "BATCH_TOKENS", 8)
    texts = [*TEXTS[:2], "It snowed.", "It ended.", "The fee shall rise in June."]
    for text, vector in zip(texts, encoder.load(str(folder)).encode(texts), strict=True):
        assert vector == pytest.approx(plain_bert(paths, text), abs=0.001)


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_is_listed_and_missing_leaves_the_work_to_the_cpu(english, folder, monkeypatch):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: [encoder.GPU, encoder.CPU])
    assert np.array_equal(encoder.load(str(folder)).encode(TEXTS), english.encode(TEXTS))


def test_a_folder_can_hold_an_onnx_file(paths, english, folder):
    (folder / "model.onnx").write_bytes(bert.graph_of(paths.network, paths.config))
    (folder / files.SAFETENSORS).unlink()
    assert np.array_equal(encoder.load(str(folder)).encode(TEXTS), english.encode(TEXTS))


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("tokenizer.json", None, "folder needs"),
        ("model.safetensors", "junk", "cannot be read"),
        ("config.json", json.dumps({"model_type": "mpnet"}), "needs an ONNX file"),
    ],
)
def test_a_wrong_folder_is_explained(folder, file, content, cause):
    (folder / file).unlink()
    if content:
        (folder / file).write_text(content)
    with pytest.raises(SemisumError, match=cause):
        encoder.load(str(folder))


def test_each_text_is_encoded_once_also_after_a_stop_or_damage(english, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "CHUNK", 2)
    encoded, encode = [], english.encode
    monkeypatch.setattr(english, "encode", lambda texts, n: encoded.extend(texts) or encode(texts))

    def read(texts, progress=quiet):
        encoded.clear()
        assert np.array_equal(
            vectors.vectors_of(texts, english, tmp_path, 1, progress), encode(texts)
        )
        return encoded

    def stop(_, done, total):
        if done > 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(TEXTS, stop)
    assert read(TEXTS) == TEXTS[2:5]
    assert read(["New.", *TEXTS[::-1]]) == ["New."] and read([]) == []
    for path in tmp_path.iterdir():
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
    assert read(TEXTS) == TEXTS[:5]
    vectors.keep_only(tmp_path, TEXTS[:1])
    assert read(TEXTS) == TEXTS[1:5]


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["The fee is due in May, and the tenant shall pay it."], names.ENGLISH),
        (["Die Gebühr ist im Mai fällig."], names.MULTILINGUAL),
        (["工厂停产。维修队更换了水泵。"], names.MULTILINGUAL),
        (["The fee is due in May.", "Giá điện sẽ tăng từ tháng sau."], names.MULTILINGUAL),
    ],
)
def test_the_documents_language_chooses_the_model(with_meaning, texts, name):
    assert names.resolve(names.AUTO, texts) == name


@pytest.fixture
def hub(paths):
    """A stand-in for Hugging Face on loopback, which notes what it is sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(f"{self.path}\n{self.headers}")
            name = self.path.rpartition("/")[2]
            self.body = server.files.get(name, b"")
            self.send_response(200 if self.body else 404)
            self.send_header("ETag", f'"{hashlib.sha256(name.encode()).hexdigest()}"')
            self.send_header("X-Repo-Commit", files.RELEASES[names.ENGLISH].revision)
            self.send_header("Content-Length", str(len(self.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        log_message = quiet

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {path.name: path.read_bytes() for path in paths}
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def on_a_new_machine(hub, folder):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "SEMISUM_ENCODER"))}
    own = {"HF_HOME": str(folder / "hf"), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    own |= {"HF_TOKEN": "hf_secret", "NO_PROXY": "127.0.0.1"}
    own |= {"HF_HUB_ETAG_TIMEOUT": "1500000000"}  # as people behind a mirror have it
    command = [sys.executable, "-c", SCRIPT]
    result = subprocess.run(command, env=kept | own, cwd=folder, capture_output=True, text=True)
    assert "fee" in result.stdout and "It rained." in result.stdout, result.stderr
    return result.stdout.splitlines()[-1], result.stderr


def test_it_is_fetched_once_and_the_hub_learns_nothing(hub, tmp_path):
    assert on_a_new_machine(hub, tmp_path) == ("loaded", "")
    assert all(request.startswith(f"/{names.ENGLISH}/resolve/") for request in hub.requests)
    assert not any("secret" in request or "agent/" in request for request in hub.requests)
    hub.requests.clear()
    assert on_a_new_machine(hub, tmp_path) == ("loaded", "") and not hub.requests


def test_a_wrong_byte_is_refused_and_fetched_again(hub, tmp_path):
    whole = hub.files[files.SAFETENSORS]
    hub.files[files.SAFETENSORS] = whole[:-1] + bytes([whole[-1] ^ 1])
    loaded, said = on_a_new_machine(hub, tmp_path)
    assert loaded == "not loaded" and "checksum" in said
    hub.files[files.SAFETENSORS] = whole
    assert on_a_new_machine(hub, tmp_path) == ("loaded", "")


def test_offline_it_goes_by_words_and_says_so_once(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    loaded, said = on_a_new_machine(hub, tmp_path)
    assert loaded == "not loaded" and said.count("goes by words alone") == 1

import json
import shutil

import pytest
import torch

from jdsum import Summarizer
from jdsum.model import checkpoint
from jdsum.model.family import BUNDLED


@pytest.fixture
def folder(tmp_path):
    for name in ("tagger", "trained-prior"):
        shutil.copytree(BUNDLED / name, tmp_path / name)
    return tmp_path


def test_a_model_comes_back_as_it_was_saved(untrained, tmp_path):
    model = untrained(merges=[(("门店",), ("销售",))], epsilon=0.01)
    checkpoint.save(model, tmp_path, {})
    loaded = checkpoint.load_any(tmp_path)
    assert (loaded.config, loaded.vocabulary) == (model.config, model.vocabulary)
    assert torch.allclose(loaded.embedding, model.embedding, atol=2e-3)


@pytest.mark.parametrize("name", [checkpoint.CONFIG, checkpoint.VOCABULARY, checkpoint.WEIGHTS])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "missing"),
        (b"\x00\xff junk", "damaged"),
        (b"[]", "damaged"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ],
)
def test_a_bad_file_is_named(folder, name, content, cause):
    path = folder / "trained-prior" / name
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(ValueError, match=f"{name} is.*{cause}"):
        Summarizer.load(folder)


def test_format_1_still_loads(untrained, tmp_path):
    model, path = untrained(), tmp_path / checkpoint.CONFIG
    checkpoint.save(model, tmp_path, {})
    stored = json.loads(path.read_text())
    assert (stored["format_version"], stored["model"].pop("classic")) == (2, False)
    path.write_text(json.dumps(stored | {"format_version": 1}))
    assert checkpoint.load_any(tmp_path).config == model.config


def test_a_later_format_is_refused(folder):
    path = folder / "tagger" / checkpoint.CONFIG
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 3}))
    with pytest.raises(ValueError, match="format version 3"):
        Summarizer.load(folder)


def test_a_missing_or_misnamed_twin_is_named_when_it_is_asked_for(folder):
    summarizer = Summarizer.load(folder)
    with pytest.raises(ValueError, match=r"trained-plain.*missing"):
        summarizer.summarize("负责门店销售", prior=False)
    shutil.copytree(folder / "trained-prior", folder / "trained-plain")
    with pytest.raises(ValueError, match="misnamed"):
        summarizer.summarize("负责门店销售", prior=False)


def test_the_bundle_keeps_to_its_sizes_and_formats():
    files = [path for path in BUNDLED.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".safetensors"}
    assert max(path.stat().st_size for path in files) < 10_000_000
    assert sum(path.stat().st_size for path in files) < 80_000_000


@pytest.mark.parametrize(
    "folder",
    [
        "baseline-{}",
        *(f"{n}-{{}}/{part}" for n in ("trained", "early", "classic") for part in ("", "headline")),
    ],
)
def test_twins_share_one_recipe(folder):
    with_, without = (
        json.loads((BUNDLED / folder.format(twin) / checkpoint.CONFIG).read_text())
        for twin in ("prior", "plain")
    )
    assert (with_["model"].pop("prior"), without["model"].pop("prior")) == (True, False)
    assert with_ == without

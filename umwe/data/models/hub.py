"""Fetches what is needed of a model named as `hf:NAME` into Hugging Face's own cache."""

import json
from functools import cache
from pathlib import Path

from umwe.core.errors import InputError, UmweError
from umwe.data.files.text import LARGEST_FILE
from umwe.data.models.embeddings import input_embeddings_among, no_safetensors, no_tokenizer
from umwe.data.models.tokenizers import MERGES_FILE, TOKENIZER_FILES

PREFIX = "hf:"
LARGEST_WEIGHTS = 8 * 2**30


@cache
def fetch_model(source: str) -> Path:
    """Download a model's tokenizer and the one weights file with its input embeddings.

    Return the folder that holds them. HF_TOKEN, HF_ENDPOINT and HF_HUB_OFFLINE apply as usual.
    """
    tokenizer = next((name for name in TOKENIZER_FILES if _fetch_file(source, name)), None)
    if tokenizer is None:
        raise no_tokenizer(source)
    if tokenizer == "vocab.json":
        _fetch_file(source, MERGES_FILE)
    weights = _fetch_file(source, "model.safetensors") or _fetch_shard(source)
    if weights is None:
        raise no_safetensors(source)
    return weights.parent


def _fetch_shard(source: str) -> Path | None:
    """Of a model that is split over several files, fetch the one with the input embeddings."""
    index = _fetch_file(source, "model.safetensors.index.json")
    if index is None:
        return None
    try:
        shards = dict(json.loads(index.read_bytes())["weight_map"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{source}: its {index.name} cannot be read.") from error
    return _fetch_file(source, Path(str(shards[input_embeddings_among(source, shards)])).name)


def _fetch_file(source: str, file_name: str) -> Path | None:
    """Return one of a model's files, or None if the model has no such file."""
    from huggingface_hub import _CACHED_NO_EXIST, errors, hf_hub_download, try_to_load_from_cache

    model = source.removeprefix(PREFIX)
    try:
        offered = hf_hub_download(model, file_name, dry_run=True)
        if offered.will_download:
            _check_size(source, file_name, offered.file_size or 0)
        return Path(hf_hub_download(model, file_name))
    except InputError:
        raise
    except errors.RemoteEntryNotFoundError:
        return None
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise InputError(
            f"{source} is not a model on the Hugging Face Hub, or it is private or gated. Check "
            "the name, as in hf:distilbert/distilgpt2, or log in with `hf auth login`."
        ) from error
    except Exception as error:  # The client raises its own errors, and its HTTP library's.
        if try_to_load_from_cache(model, file_name) is _CACHED_NO_EXIST:  # The Hub once said so.
            return None
        reason = str(error).strip().partition("\n")[0]
        raise UmweError(f"{source} could not be downloaded: {reason}") from error


def _check_size(source: str, file_name: str, size: int) -> None:
    """Refuse a file that is over the limit for its kind, before any of it is fetched."""
    limit = LARGEST_WEIGHTS if file_name.endswith(".safetensors") else LARGEST_FILE
    if size > limit:
        raise InputError(
            f"{source}: its {file_name} has {size >> 20:,} MiB, and the limit is {limit >> 20:,}. "
            "Choose a smaller model, or fetch it with `hf download` and give its folder."
        )

"""Finds the whole words among a tokenizer's tokens: WordPiece, byte-level BPE or SentencePiece."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.data.corpora.tokens import WORD
from umwe.data.files.text import read_lines

TOKENIZER_FILES = ("tokenizer.json", "vocab.txt", "vocab.json", "spiece.model", "tokenizer.model")
MERGES_FILE = "merges.txt"  # It goes with vocab.json.

ZIPF_EXPONENT = 1.15
# The estimate is rough, and must not lose a word such as "a" that also begins many others.
LEAST_SHARE_ALONE = 0.005

# Byte-level BPE writes a printable byte as itself, and each other byte as a letter from U+0100 on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_UNPRINTABLE = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_OF_LETTER = {256 + number: byte for number, byte in enumerate(_UNPRINTABLE)}


def find_tokenizer(folder: Path) -> Path | None:
    """Return the file that lists a model's tokens, if the folder has one."""
    return next(filter(Path.is_file, (folder / name for name in TOKENIZER_FILES)), None)


def whole_words(path: Path, skipped: Counter[str]) -> list[tuple[str, int]]:
    """Return the words that are one token, each with its embedding's row, most frequent first.

    WordPiece lists the characters of every script before its most frequent words. Those that the
    other words hardly use go last here.
    """
    tokens = _read_tokens(path)
    word_of = _word_decoder(token for token, _ in tokens)
    words = []
    for token, row in tokens:
        word = word_of(token)
        if word is None:
            skipped["part of a word"] += 1
        elif WORD.fullmatch(word) and any(map(str.isalpha, word)):
            words.append((word, row))
        else:
            skipped["special token, number or punctuation"] += 1
    uses = Counter(character for word, _ in words if len(word) > 1 for character in word)
    strays = {word for word, _ in words if len(word) == 1 and uses[word] < len(words) / 100}
    return sorted(words, key=lambda entry: entry[0] in strays)


def _word_decoder(tokens: Iterable[str]) -> Callable[[str], str | None]:
    """Tell from its tokens how a tokenizer marks words. The decoder gives None for a part."""
    marks = Counter("</w>" if token.endswith("</w>") else token[:1] for token in tokens)
    mark = max(("Ġ", "▁", "</w>"), key=marks.__getitem__)
    if marks[mark] < marks.total() / 20:  # WordPiece marks the tokens that continue a word.
        return lambda token: None if token.startswith("##") else token
    if mark == "▁":
        return lambda token: token[1:] if token.startswith("▁") else None
    if mark == "Ġ":
        return lambda token: _from_bytes(token[1:]) if token.startswith("Ġ") else None
    return lambda token: (_from_bytes(token[:-4]) or token[:-4]) if token.endswith(mark) else None


def _from_bytes(token: str) -> str | None:
    """Decode a byte-level token. One that ends in the middle of a character gives None."""
    try:
        return token.translate(BYTE_OF_LETTER).encode("latin-1").decode()
    except UnicodeError:
        return None


def _read_tokens(path: Path) -> list[tuple[str, int]]:
    """Return every token with its row, the most frequent first."""
    if path.suffix == ".txt":
        return [(token.rstrip(" \t"), row) for row, token in enumerate(read_lines(path)) if token]
    try:
        model = _read_model(path)
        vocabulary = model["vocab"]
        if isinstance(vocabulary, dict):
            tokens = [(token, int(row)) for token, row in vocabulary.items()]
            tokens.sort(key=lambda entry: entry[1])
            frequencies = _frequencies_alone(model.get("merges") or ())
            return sorted(tokens, key=lambda entry: -frequencies.get(entry[0], 0))
        rows = sorted(range(len(vocabulary)), key=lambda row: -vocabulary[row][1])
        return [(str(vocabulary[row][0]), row) for row in rows]
    except InputError:
        raise
    except (ValueError, OverflowError, LookupError, TypeError, RuntimeError, OSError) as error:
        raise InputError(f"{path.name} is not a tokenizer that can be read.") from error


def _read_model(path: Path) -> dict[str, Any]:
    """Return a tokenizer's `vocab` and any `merges`, as tokenizer.json holds them."""
    if path.suffix == ".model":
        return {"vocab": _sentencepiece_scores(path)}
    content = json.loads("\n".join(read_lines(path)))
    if path.name == "tokenizer.json":
        return dict(content["model"])
    merges_file = path.with_name(MERGES_FILE)
    lines = read_lines(merges_file) if merges_file.is_file() else []
    return {"vocab": content, "merges": [m for m in lines if m and not m.startswith("#version")]}


def _frequencies_alone(merges: Iterable[str | list[str]]) -> dict[str, float]:
    """Estimate from BPE's merges how often each token occurs by itself, and not in a longer one.

    BPE merges the most frequent pair first, so by Zipf's law a merge's place gives its count, which
    its two parts then lose. That leaves almost nothing for "tremend" once "tremendous" is merged.
    """
    made: dict[str, float] = {}
    absorbed: defaultdict[str, float] = defaultdict(float)
    for merge in merges:
        parts = merge.split(" ") if isinstance(merge, str) else merge
        token = "".join(parts)
        if token not in made:  # Converted tokenizers list every way to make a token.
            made[token] = (len(made) + 10) ** -ZIPF_EXPONENT
            for part in parts:
                absorbed[part] += made[token]
    return {token: max(n - absorbed[token], LEAST_SHARE_ALONE * n) for token, n in made.items()}


def _sentencepiece_scores(path: Path) -> list[tuple[str, float]]:
    """Return each piece of a SentencePiece model with its score, which falls with frequency."""
    from sentencepiece import SentencePieceProcessor

    model = SentencePieceProcessor(model_proto=path.read_bytes())
    return [(model.id_to_piece(row), model.get_score(row)) for row in range(len(model))]

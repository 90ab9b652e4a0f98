"""Makes word vectors, with example sentences, from a text file or a folder of them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from umwe.core import progress
from umwe.core.errors import InputError
from umwe.core.settings.config import FEWEST_WORDS
from umwe.core.vocabulary import Spelling
from umwe.data.corpora.cooccurrence import (
    TOKENS_PER_BLOCK,
    count_neighbours,
    positive_pmi,
    singular_vectors,
)
from umwe.data.corpora.documents import list_documents, read_pieces
from umwe.data.corpora.examples import ExampleCollector
from umwe.data.corpora.tokens import check_segmented, split_into_words, split_sentences
from umwe.data.files.input_file import InputFile
from umwe.data.files.text import not_utf8
from umwe.data.vectors.arrays import open_matrix
from umwe.data.vectors.rows import ReadRequest, RowStream

FEWEST_OCCURRENCES = 5
MOST_WORDS_FROM_TEXT = 50_000
MOST_DISTINCT_TOKENS = 10_000_000
FEWEST_WORDS_FOR_VECTORS = 10
# Translations of one text aligned from about 65,000 words on, where 1,200 words get vectors.
FEWEST_TOKENS, ENOUGH_TOKENS = 70_000, 200_000


@dataclass(frozen=True)
class TokenisedText:
    """A whole text as numbers."""

    spellings: list[str]
    """Every distinct token, in the order in which they first occur."""
    tokens: np.ndarray
    """The text, as places in `spellings`."""
    sentence_lengths: np.ndarray
    undecodable: int
    """How many characters were not UTF-8."""


def open_corpus(file: InputFile, request: ReadRequest) -> RowStream:
    """Tokenise a text, choose its vocabulary, and make each word's vector and examples."""
    documents, other_files = list_documents(file)
    with progress.part(0, 0.55):
        text = _tokenise(file.name, documents, request.spelling)
    skipped = Counter({"file that is not text": len(other_files), "not UTF-8": text.undecodable})
    words = _rank_words(text, min(request.limit, MOST_WORDS_FROM_TEXT), skipped)
    size = len(text.tokens)
    if len(words) < FEWEST_WORDS_FOR_VECTORS:
        raise InputError(
            f"{file.name} is too small a text: of its {size:,} words, {len(words)} occur "
            f"{FEWEST_OCCURRENCES} times or more. Aligning takes about {FEWEST_TOKENS:,} words."
        )
    with progress.part(0.55, 0.65):
        examples = _find_examples(file.name, documents, text, len(words))
    with progress.part(0.65, 0.8):
        counts = count_neighbours(text.tokens, len(words))
    del text  # The SVD needs the memory.
    stream = open_matrix(file.name, words, singular_vectors(positive_pmi(counts)))
    too_few_words = len(words) < min(FEWEST_WORDS, request.limit)
    details = {"tokens": size, "notices": _notices(file.name, size, too_few_words, other_files)}
    return replace(stream, skipped=skipped, details=details, examples=dict(zip(words, examples)))


def _tokenise(name: str, documents: Sequence[Path], spelling: Spelling) -> TokenisedText:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, lengths, undecodable = array("i"), array("i"), Counter[Path]()
    for path, piece in read_pieces(name, documents):
        if len(tokens) < 10_000:  # Looking at the beginning is enough.
            check_segmented(path.name, piece[:100_000])
        sentences = split_into_words(split_sentences(piece), spelling)
        lengths.extend(map(len, sentences))
        tokens.extend(map(numbers.__getitem__, chain.from_iterable(sentences)))
        # Large corpora have a stray byte here and there. Another encoding has them throughout.
        strays = piece.count("\ufffd")
        undecodable[path] += strays
        if strays > max(1, 0.005 * sum(map(len, sentences))):
            raise not_utf8(path.name)
        if len(numbers) > MOST_DISTINCT_TOKENS:
            raise InputError(f"{name} has over {MOST_DISTINCT_TOKENS:,} different words.")
    return TokenisedText(
        list(numbers), np.asarray(tokens), np.asarray(lengths), undecodable.total()
    )


def _rank_words(text: TokenisedText, limit: int, skipped: Counter[str]) -> list[str]:
    """Return the vocabulary, most frequent first, and turn the text's tokens into ranks in it.

    Every token outside the vocabulary gets the rank just after its last word.
    """
    blocks = np.array_split(text.tokens, len(text.tokens) // (16 * TOKENS_PER_BLOCK) + 1)
    counts = np.sum([np.bincount(block, minlength=len(text.spellings)) for block in blocks], axis=0)
    by_frequency = np.argsort(-counts, kind="stable")
    frequent = by_frequency[counts[by_frequency] >= FEWEST_OCCURRENCES].tolist()
    with_letters = [n for n in frequent if any(map(str.isalpha, text.spellings[n]))]
    chosen = with_letters[:limit]
    skipped[f"word that occurs under {FEWEST_OCCURRENCES} times"] = len(counts) - len(frequent)
    skipped["number"] = len(frequent) - len(with_letters)
    skipped[f"word after the first {limit:,}"] = len(with_letters) - len(chosen)
    ranks = np.full(len(counts), len(chosen), np.int32)
    ranks[chosen] = np.arange(len(chosen))
    for block in blocks:
        block[:] = ranks[block]
    return [text.spellings[n] for n in chosen]


def _find_examples(
    name: str, documents: Sequence[Path], text: TokenisedText, words: int
) -> list[list[str]]:
    """Read the text a second time for its sentences, which were too large to keep."""
    collector, first_sentence, first_token = ExampleCollector(words), 0, 0
    for path, piece in read_pieces(name, documents):
        sentences = split_sentences(piece)
        lengths = text.sentence_lengths[first_sentence : first_sentence + len(sentences)]
        if len(lengths) < len(sentences):
            raise InputError(f"{path.name} changed while it was being read. Try again.")
        last_token = first_token + int(lengths.sum())
        collector.add(sentences, lengths, text.tokens[first_token:last_token])
        first_sentence, first_token = first_sentence + len(sentences), last_token
        if collector.is_complete:
            break
    return collector.examples


def _notices(name: str, tokens: int, too_few_words: bool, other_files: Sequence[Path]) -> list[str]:
    notices = []
    if too_few_words:
        notices.append(
            f"{name} is too small a text to train on. That takes {FEWEST_WORDS:,} different words "
            f"that occur {FEWEST_OCCURRENCES} times or more: about {FEWEST_TOKENS:,} words of text."
        )
    elif tokens < ENOUGH_TOKENS:
        notices.append(
            f"{name} is a small text, of {tokens:,} words. Few words get vectors, and it may align "
            "only with its own translation. Add more text if you can."
        )
    if other_files:
        names = ", ".join(path.name for path in other_files[:5])
        notices.append(f"The files in {name} that are not running text include {names}.")
    return notices

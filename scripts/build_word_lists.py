"""Make the bundled lists of usual capitals, uninformative words and obscenities.

    python scripts/build_word_lists.py SOURCES

`umwe.data.display` reads them. assets/README.md says how to fill the SOURCES folder.
"""

import json
import lzma
import re
import sys
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

from lexicon import apertium, german
from lexicon.east_asian import read_cedict, read_edict
from lexicon.folders import Sources
from lexicon.morphology import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, VERB, Readings
from lexicon.pipelines import find_pipelines, read_spellings
from spacy.util import get_lang_class

from umwe.core.linalg import unit
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES, WORD_LISTS, bundled_vectors
from umwe.data.vectors.stored import load_vocabulary, load_words

# "However" is commoner than "however" because it starts sentences. A word keeps its capital only
# if the lower-case spelling's frequency rank is this many times larger.
RARER_IN_LOWER_CASE = 3
WEB_FRAGMENTS = {"http", "https", "html", "nbsp", "quot", "href", "jpeg", "www", "com", "amp"}
WEB_FRAGMENTS |= {"ndash", "mdash", "etc"}
FILLERS = {"yeah", "okay", "gonna", "wanna", "gotta", "whoa", "embargo", "través"}

# The published lists have these everyday words, for a slang sense that few readers think of.
INNOCENT = {
    "en": "domination",
    "de": "bonze lümmel morgenlatte",
    "fr": "baiser folle pédale",
    "es": "asesinato concha drogas heroína infierno martillo nazi racista trio",
    "it": "battere cadavere monta montare palle pesce pompa regina sbattere spagnola tirare",
    "pt": "amador aranha burro cerveja comer consolo heroína inferno saco torneira",
    "ja": "ファンタジー フック ラバー 嫌い 支配 女の子 人種 挿入",
}
# They lack these, which the bundled vocabularies have from adult sites and subtitles.
OBSCENE_ANYWHERE = (
    r".*(porn|fuck).*|sex(e|o|y|cam.*|kontakt.*|date.*|treff.*|film.*|video.*|chat.*)?|xxx+|milfs?|"
    r"[eé]roti[ckq].*|erotisch.*|escort.*|bdsm|bbw|hentai|blowjobs?|dildos?|masturb.*|orgasm.*|"
    r"anal|lesbo|shemales?|gangbang|swinger.*|fetis[c]?h|hardcore|pussy|tits|boobs|teens?|bondage"
)
OBSCENE = {
    "en": r"(god)?damn.*|crap.*|piss.*|bastards?|assholes?|whores?|fags?|faggots?|retard.*|raped",
    "de": r"geil.*|(ge)?fick.*|nackte.*|schei(ß|ss).*|schw[aä]nze?|huren|nutten?|sperma|neger.*",
    "fr": r"salopes?|putes?|coquin.*|sodom.*|encul.*|connard?.*|conne(rie)?s?|cons|bites|baise|"
    r"suce.*|fellation|sperme|libertin.*|cochonnes?|beurettes?|cougars?|chattes|p[ée]nis|nues?",
    "es": r"put[ao]s?|mierda|culo|coño|joder|jodid.*|pollas?|foll[ae].*|tetas|cabr[oó]n|pene|"
    r"gilipollas|verga|pendej.*|carajo|cojones|maric[oó]n|zorras?|prostitut.*",
    "it": r"cazz.*|troi[ae].*|puttan.*|pompin.*|scopa(t.|no)?|sborr.*|sesso|stronz.*|incul.*|"
    r"figh?[ae]|culi|coglion.*|sperma|tetton.*|porche|nud[aei]|bakeca.*|trans|zoccol.*",
    "pt": r"b[ou]cet.*|fod[aei].*|fud[ei].*|safad.*|gostosas?|novinhas?|put(a|o|aria)s?|bundas?|"
    r"boquete|transando|chupa.*|goz[ao].*|tesão|bosta|viado|cuzinho|rabo|nuas?|pelada",
}
# Spam is found as the words whose vectors lie near those of known spam, by this cosine.
LOTTERY = ("彩票", "时时彩", "开奖", "博彩", "赌场", "六合彩", "投注", "中彩")
NEAR_LOTTERY, NEAR_OBSCENITIES = 0.38, 0.45
JAPANESE_FUNCTION_TAGS = {"prt", "aux", "aux-v", "aux-adj", "conj", "cop", "pn", "adj-pn", "int"}
JAPANESE_FUNCTION_TAGS |= {"pref", "suf", "n-suf", "n-pref", "ctr", "num", "exp"}


def find_capitals(words: Sequence[str], spellings: Sequence[str]) -> dict[str, str]:
    """Return the usual spelling of each word, given all spellings in order of frequency."""
    ranks = {spelled: rank for rank, spelled in enumerate(spellings)}
    commonest = {spelled.lower(): spelled for spelled in reversed(spellings)}
    usual = {}
    for word in words:
        spelled = commonest.get(word, word)
        is_clear = ranks.get(word, float("inf")) > RARER_IN_LOWER_CASE * ranks.get(spelled, 0)
        usual[word] = spelled if is_clear else word
    return usual


def find_function_words(sources: Sources, language: str, readings: Readings) -> set[str]:
    """Return the words that can be function words, and short fragments that are no words."""
    snowball = sources.corpora / "stopwords" / LANGUAGES[language].lower()
    found = set(snowball.read_text(encoding="utf-8").split()) | WEB_FRAGMENTS | FILLERS
    # spaCy's lists are longer, but have nouns and verbs too, such as "name" and "say".
    stop_words = get_lang_class(language).Defaults.stop_words
    for word, choices in readings.items():
        parts = {reading.part_of_speech for reading in choices}
        is_open_class = parts & {NOUN, VERB, ADJECTIVE} and ADVERB not in parts
        is_fragment = len(word) <= (2 if parts else 3)
        if FUNCTION in parts or is_fragment or (word in stop_words and not is_open_class):
            found.add(word)
    return found


def published_obscenities(sources: Sources, language: str) -> set[str]:
    """Return the single words of a language's published list, less the everyday ones."""
    listed = json.loads((sources.obscenities / f"{language}.json").read_text(encoding="utf-8"))
    words = {word.lower() for word in listed if " " not in word}
    return words - set(INNOCENT.get(language, "").split())


def european_lists(sources: Sources, language: str) -> dict[str, Iterable[str]]:
    """Return the three lists for one of the paper's languages."""
    words = load_words(bundled_vectors(language))
    usual = find_capitals(words, read_spellings(find_pipelines(sources.pipelines)[language]))
    if language == "de":
        # Web spam writes some nouns in lower case more often than anyone writes them properly.
        lower_case = [word for word in words if usual[word] == word]
        usual |= {noun: noun.capitalize() for noun in german.only_nouns(sources, lower_case)}
        readings = german.read_forms(sources, usual.values())
    else:
        readings = apertium.read_forms(sources, language, usual.values())
    uninformative = find_function_words(sources, language, readings)
    uninformative |= {word for word in words if re.search(r"\w['’]\w", word)}  # n't, c'est

    obscene = published_obscenities(sources, language)
    pattern = re.compile(f"{OBSCENE_ANYWHERE}|{OBSCENE[language]}")
    obscene |= set(filter(pattern.fullmatch, words))
    obscene |= {word for word in words if word.removesuffix("s") in obscene}

    def keeps_capitals(word: str) -> bool:
        parts = {reading.part_of_speech for reading in readings.get(word, ())}
        if usual[word].isupper() and word.isalpha():  # I, USA
            return True
        starts_sentences = parts == {ADVERB} or (word in uninformative and NAME not in parts)
        return usual[word] != word and not starts_sentences

    capitals = [usual[word] for word in words if keeps_capitals(word)]
    return {"capitals": capitals, "uninformative": uninformative, "obscene": obscene}


def words_near(language: str, seeds: Iterable[str], cosine: float) -> set[str]:
    """Return the words whose vectors are close to the mean of the seeds' vectors."""
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language))
    vectors = vocabulary.preparation(vocabulary.vectors)
    rows = sorted(vocabulary.rows[seed] for seed in seeds if seed in vocabulary.rows)
    cosines = vectors @ unit(vectors[rows].mean(0, keepdims=True))[0]
    return {word for word, value in zip(vocabulary.words, cosines) if value >= cosine}


def chinese_content_words() -> set[str]:
    """Return the dictionary words that jieba tags as nouns, verbs or adjectives, less spam."""
    lines = files("jieba").joinpath("dict.txt").read_text(encoding="utf-8").splitlines()
    tagged = {word for word, _, tag in map(str.split, lines) if tag[0] in "nvat"}
    listed = {word for word, _ in read_cedict()}
    return (tagged & listed) - words_near("zh", LOTTERY, NEAR_LOTTERY)


def japanese_content_words(sources: Sources) -> set[str]:
    """Return the dictionary words that are no function words, and are spelled as people write.

    The vectors spell する as 為る, which a reader would stumble over. EDICT tags such words "uk".
    """
    content, others = set(), set()
    for word, senses in read_edict(sources):
        is_oddly_spelled = "uk" in senses[0].tags and re.search("[一-鿿]", word)
        is_short_kana = re.fullmatch("[ぁ-ゖー]{1,3}", word)
        if senses[0].tags & JAPANESE_FUNCTION_TAGS or is_oddly_spelled or is_short_kana:
            others.add(word)
        else:
            content.add(word)
    return content - others


def east_asian_lists(sources: Sources, language: str) -> dict[str, Iterable[str]]:
    """Return the lists for Chinese or Japanese, which have no capitals."""
    words = load_words(bundled_vectors(language))
    content = chinese_content_words() if language == "zh" else japanese_content_words(sources)
    obscene = published_obscenities(sources, language)
    content -= words_near(language, obscene, NEAR_OBSCENITIES)
    content -= get_lang_class(language).Defaults.stop_words
    return {"uninformative": set(filter(str.isalpha, words)) - content, "obscene": obscene}


def main(sources: Sources) -> None:
    """Write the lists of the bundled languages, and the published obscenities of others."""
    lists: dict[str, dict[str, Iterable[str]]] = {
        path.stem: {"obscene": published_obscenities(sources, path.stem)}
        for path in sorted(sources.obscenities.glob("??.json"))
    }
    lists["nb"] = lists["no"]
    for language in LANGUAGES:
        make = european_lists if language in PAPER_LANGUAGES else east_asian_lists
        lists[language] = make(sources, language)
    ordered = {
        language: {name: sorted(words) for name, words in named.items()}
        for language, named in lists.items()
    }
    text = json.dumps(ordered, ensure_ascii=False, separators=(",", ":"))
    WORD_LISTS.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(Sources(Path(sys.argv[1])))

import pytest

import umwe
from umwe import InputError
from umwe.data.dictionaries.similarity_sets import read_analogies, read_similarities

SIMLEX = (
    "word1\tword2\tPOS\tSimLex999\tconc(w1)\tconc(w2)\tconcQ\tAssoc(USF)\tSimAssoc333\tSD(SimLex)\n"
    "old\tnew\tA\t1.58\t2.72\t2.81\t2\t7.25\t1\t0.41\nsmart\tclever\tA\t9\t1.75\t2.46\t1\t7.11\t1\t0.67"
)


@pytest.mark.parametrize(
    "text",
    [
        "old new 1.58\nsmart clever 9",
        "old new 1,58\rsmart clever 9,0\r",
        "Wort A;Wort B;Urteil\nold;new;1,58\nsmart;clever;9\nno;score;",
        'Word 1,Word 2,Human (mean)\nold,new,"1,58"\nsmart,clever,9',
        "id,word1,word2,sd,similarity\n0,old,new,0.4,1.58\n1,smart,clever,0.7,9",
        "old\tnew\t\t1.58\nsmart\tclever\t9",
        "Pair,,Judgement\nword1,word2,score\nold,new,1.58\nsmart,clever,9",
        "# Exported: 2020-03-28\n# Source: survey\nold\tnew\t1.58\nsmart\tclever\t9",
        SIMLEX,
    ],
)
def test_similarity_sets_read_the_same_however_they_were_saved(saved, text):
    assert umwe.inspect(saved(text))["scores"] == [["old", "new", 1.58], ["smart", "clever", 9]]


def test_a_pair_of_languages_names_is_not_a_header(saved):
    assert len(read_similarities(saved("cat\tAuto\t1\nLatin\tDeutsch\t3\na\tb\t0")).scores) == 3


def test_a_score_that_is_no_number_names_its_line(saved):
    with pytest.raises(InputError, match=r"line 2.*'n/a'"):
        read_similarities(saved("a;b;score\ncat;auto;n/a\ndog;hund;4"))
    with pytest.raises(InputError, match=r"line 1.*'NaN'"):  # It is no header either.
        read_similarities(saved("cat;auto;NaN\ndog;hund;4"))


def test_analogies_count_their_broken_lines_and_not_their_titles(saved):
    questions, skipped = read_analogies(saved(": family\nboy girl man woman\nking queen he"))
    assert (questions, skipped) == ([["boy", "girl", "man", "woman"]], {"not four words": 1})

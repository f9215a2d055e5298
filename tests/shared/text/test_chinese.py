import subprocess
import sys

import pytest

from buddy_shared.text.grams import for_index, for_query
from buddy_shared.text.keywords import keywords
from buddy_shared.text.sentences import sentence_spans
from buddy_shared.text.terms import term_key, words


@pytest.mark.parametrize(
    "sentences",
    [
        ["细胞是生命的单位。", "真的吗？！", "DNA 在细胞核里。"],
        ["很好！", "a.txt 见第 1.2 节。"],
        ["他说：“你好。再见。”", "然后走了。"],
        ["酶（一种蛋白质。见下文）能加快反应。", "它不被消耗。"],
        ["“..”目录指向上一层。", "“.” 指向自己。"],
        ["先加热.", "再冷却."],
    ],
)
def test_chinese_sentences_end_at_their_stops(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_mixed_text_is_cut_into_words():
    assert words("用Python计算概率，很快") == ["用", "python", "计算", "概率", "很快"]
    assert keywords("为什么我们的细胞需要enzymes？") == ["细胞", "需要", "enzym"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("如何设置时区", ["设置", "时区"]),
        ("前端和后端的区别", ["前端", "后端", "区别"]),
        ("什么是中值", ["中值"]),
        ("猫和狗", ["猫", "狗"]),
        ("加热后，酶会失效", ["加热", "酶", "失效"]),
        ("安装后做什么", ["安装", "做"]),
    ],
)
def test_a_function_word_is_kept_only_where_it_opens_a_compound(text, expected):
    assert keywords(text) == expected


@pytest.mark.parametrize("name", ["线粒体", "DNA聚合酶", "ＤＮＡ 聚合酶", "C++ 模板", "データ"])
def test_a_key_stands_in_the_key_of_any_sentence_that_holds_the_name(name):
    key = term_key(name)
    assert term_key(key) == key
    assert f" {key} " in term_key(f"请问细胞{name}的作用")


def test_keys_ignore_spaces_and_width():
    assert term_key("DNA聚合酶") == term_key("ＤＮＡ 聚合 酶") == "dna 聚 合 酶"


def test_the_dictionary_is_loaded_only_to_cut_chinese():
    script = """
import sys
from buddy_shared.text import grams, keywords, terms
keywords.keywords("Café cells"), terms.term_key("线粒体"), grams.for_index("线粒体")
assert "rjieba" not in sys.modules
keywords.keywords("线粒体")
assert "rjieba" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("粒体", "线粒体为细胞供能。"),
        ("酶", "聚合酶复制DNA。"),
        ("我们", "这是我们的细胞。"),
        ("什么是细胞？", "线粒体为细胞供能。"),
        ("ﾃﾞｰﾀ", "このデータベースは速い。"),
        ("학교", "나는 학교에서 공부한다."),
    ],
)
def test_every_term_of_a_query_is_among_those_of_a_sentence_that_holds_it(word, sentence):
    asked = {term for term in for_query(word).split() if term.isalnum()}
    assert asked
    assert asked <= set(for_index(sentence).split())
    assert asked.isdisjoint(for_index("天气晴朗。").split())


def test_other_scripts_are_indexed_as_they_are():
    assert for_index("x² of Häuser") == for_query("x² of Häuser") == "x² of Häuser"

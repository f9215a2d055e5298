import pytest

from buddy_shared.text.terms import term_key

CELLS = [
    """
    # 第一章 细胞
    细胞是指生物体结构和功能的基本单位。所有的细胞都有一层很薄的边界。
    包在细胞外面、控制物质进出的那层薄膜称为细胞膜。细胞膜的厚度只有几纳米。
    """,
    """
    # 第二章 能量
    线粒体（mitochondrion）是一种为细胞提供能量的细胞器。肌肉里的线粒体特别多。
    ATP 是一种在线粒体里合成的高能分子。剧烈运动会很快耗尽 ATP。
    物质借助载体穿过细胞膜，并且消耗能量。这叫做主动运输。
    我们观察细胞的时候，这个问题是一个很好的例子。我们观察细胞的方法见 /usr/share/cells。
    """,
]


def test_terms_are_whole_words_and_english_ones_count(mapped):
    assert set(mapped(*CELLS).terms) >= {"细胞", "细胞膜", "线粒体", "ATP", "主动运输"}
    assert set(mapped(*CELLS).terms).isdisjoint(
        {"运输", "观察细胞", "问题", "方法", "usr", "cells"}
    )


@pytest.mark.parametrize(
    ("name", "page", "definition"),
    [
        ("细胞", 1, "细胞是指生物体结构和功能的基本单位。"),
        ("细胞膜", 1, "包在细胞外面、控制物质进出的那层薄膜称为细胞膜。"),
        ("ATP", 2, "ATP 是一种在线粒体里合成的高能分子。"),
        ("主动运输", 2, "物质借助载体穿过细胞膜，并且消耗能量。这叫做主动运输。"),
    ],
)
def test_a_defining_sentence_is_quoted(mapped, name, page, definition):
    found = mapped(*CELLS)
    assert (found.terms[name].page, found.definition(name)) == (page, definition)
    assert found.terms[name].key == term_key(name)


def test_an_english_gloss_is_another_name(mapped):
    assert mapped(*CELLS).terms["线粒体"].aliases == ["mitochondrion"]


def test_a_term_depends_on_those_in_its_definition(mapped):
    found = mapped(*CELLS)
    assert "细胞膜" in found.linked("主动运输")
    assert found.linked("ATP")[0] == "线粒体"
    assert found.linked("细胞") == []


def test_a_summary_has_the_definition_and_nothing_that_points_back(mapped):
    first, second = ([q.text for q in each.sentences] for each in mapped(*CELLS).map.summaries)
    assert "细胞是指生物体结构和功能的基本单位。" in first
    assert second
    assert not any(text.startswith("这") for text in second)


def test_a_late_section_on_directories_is_no_table_of_contents(mapped):
    found = mapped(*["天气很好。"] * 11, "# 目录\n根目录是指文件系统最上面的那一层。")
    assert found.terms["根目录"].page == 12


@pytest.mark.parametrize("text", ["好", "。。。中", "# 第一章\n（）“”称为。", "叫做" * 900])
def test_scraps_of_chinese_have_no_concepts(mapped, text):
    assert mapped(text).terms == {}


def test_a_verb_that_waits_for_its_object_ends_no_term(mapped):
    found = mapped("".join(f"然后把软管接到 {part} 上。" for part in ("pump", "tank", "tap")))
    assert "软管接到" not in found.terms
    assert "软管" in found.terms

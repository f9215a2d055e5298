from buddy_graph.names import Names
from buddy_shared.contracts.concepts import Term
from buddy_shared.text.terms import term_key


def test_the_longest_chinese_names_are_found_inside_a_sentence():
    keys = [term_key(name) for name in ("细胞", "细胞膜", "DNA 聚合酶", "三磷酸腺苷合成酶")]
    names = Names([Term(key=key, name=key, page=1, confidence=0.5) for key in keys])
    assert set(names.found_in("细胞膜上有DNA聚合酶或三磷酸腺苷合成酶吗？")) == set(keys[1:])

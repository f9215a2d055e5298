"""A model's reply, cut into chunks anywhere."""

from hypothesis import given
from hypothesis import strategies as st

from buddy_shared.llm.thinking import answer_in
from tests.properties.seeded import SEEDED


@SEEDED
@given(
    thought=st.sampled_from(["", "<think></think>", "\n<think>Is a < b? ```x```</think>\n\n"]),
    fence=st.sampled_from(["{}", "```\n{}\n```", "```json\r\n{}\r\n```\n", "```text\n{}"]),
    answer=st.sampled_from(["A wren.", "Use `ls` if a < b.", '{"name": "<b>wren</b>"}', "`ls`"]),
)
def test_a_draft_is_never_more_than_a_start_of_the_answer(thought, fence, answer):
    reply = thought + fence.format(answer)
    drafts = [answer_in(reply[:end], finished=False) for end in range(len(reply) + 1)]
    assert [draft for draft in drafts if not answer.startswith(draft)] == []
    assert answer_in(reply) == answer

import pytest

from buddy_shared.contracts.ingest import Rebuild
from buddy_shared.errors import InvalidError


async def test_a_space_takes_records_up_to_its_limit_and_a_rebuild_keeps_them(ingest):
    def log(*days):
        return "".join(f'{{"ts": "2024-05-0{day}", "text": "Swam."}}\n' for day in days).encode()

    ingest.configure(max_records=3)
    await ingest.add(log(1, 2), "may.jsonl")
    first = ingest.id
    with pytest.raises(InvalidError, match=r"than the 1 that.*BUDDY_MAX_RECORDS"):
        await ingest.add(log(3, 4), "more.jsonl")
    await ingest.add(log(5), "last.jsonl")

    ingest.configure(max_records=1)
    await ingest.library.rebuild(Rebuild())
    ingest.id = first
    await ingest.parse()
    assert ingest.entry.book

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

# No example depends on chance or an earlier run, and no verdict on the machine's speed.
SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)


def _saving(encoding, line_end):
    return lambda text: text.replace("\n", line_end).encode(encoding)


# Each turns a text into a file's bytes.
SAVINGS = st.builds(
    _saving,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)

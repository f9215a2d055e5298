from tests.support.api_fuzzing import fuzz_api
from tests.support.spaces import furnish


def test_generated_requests_cause_no_server_error(buddy):
    furnish(buddy)
    # Tokens belong to no space, and other tests share this Buddy.
    few = ("--phases", "fuzzing", "--max-examples", "3", "--exclude-path-regex", "^/api/tokens")
    ran = fuzz_api(buddy, *few, "--seed", "1")
    assert ran.returncode == 0, ran.stdout + ran.stderr

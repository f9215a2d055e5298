import os
from uuid import uuid4

import pytest

from tests.support.buddy import Buddy
from tests.support.textbooks import inference_pdf


@pytest.fixture(scope="session")
def _shared_buddy(tmp_path_factory, nats_program):
    folder = tmp_path_factory.mktemp("buddy")
    with Buddy(folder, BUDDY_ACK_WAIT_SECONDS="3", BUDDY_MAX_UPLOAD_MB="2") as running:
        yield running


@pytest.fixture
def buddy(_shared_buddy):
    """One Buddy serves every test that does not need its own, each in a new space."""
    _shared_buddy.space = uuid4().hex
    return _shared_buddy


@pytest.fixture
def book(buddy):
    document = buddy.add("trials.pdf", inference_pdf())
    assert document["status"] == "ready", document
    return document


@pytest.fixture
def embedded_book(book):
    if book["stages"]["embed"] != "done" and not os.environ.get("CI"):
        pytest.skip("The embedding model could not be downloaded.")
    return book

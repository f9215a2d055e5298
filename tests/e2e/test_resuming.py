from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE, SAMPLE_PAGE


def test_a_bookmark_is_the_last_page_seen_and_names_only_an_open_session(buddy, book):
    first = buddy.session(book)
    buddy.signal(first, P_VALUE_PAGE, "view")
    buddy.session(book)
    (mark,) = buddy.get("/api/bookmarks")["bookmarks"]
    assert (mark["page"], mark["label"], mark["session_id"]) == (P_VALUE_PAGE, "3", first)
    buddy.post(f"/api/sessions/{first}/end")
    assert buddy.get("/api/bookmarks")["bookmarks"][0]["session_id"] is None


def test_a_documents_messages_and_grasp_span_its_sessions(buddy, book):
    route = f"/api/documents/{book['id']}"
    for page, event in ((SAMPLE_PAGE, "understood"), (NULL_PAGE, "stuck")):
        buddy.signal(session := buddy.session(book), page, event)
        buddy.ask(f"What is on page {page}?", session_id=session)
    roles = [each["role"] for each in buddy.get(f"{route}/messages")["messages"]]
    assert roles == ["user", "assistant"] * 2
    grasp = buddy.get(f"{route}/grasp")
    assert [each.partition(":")[2] for each in grasp["troubled"]] == ["null-hypothesis"]
    assert f"{book['id']}:random-sample" in grasp["understood"]
    for missing in ("messages", "grasp", "pages"):
        assert buddy.request("GET", f"/api/documents/none/{missing}").status_code == 404


def test_pages_come_in_runs_that_stop_at_the_end(buddy, book):
    route = f"/api/documents/{book['id']}/pages"
    assert [each["number"] for each in buddy.get(route, first=5, count=9)["pages"]] == [5, 6]
    assert buddy.request("GET", route, query={"first": 7}).is_client_error


def test_a_sound_document_is_not_processed_again_by_a_retry(buddy, embedded_book):
    again = buddy.post(f"/api/documents/{embedded_book['id']}/retry")
    assert (again["generation"], again["status"]) == (embedded_book["generation"], "ready")

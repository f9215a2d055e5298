from playwright.sync_api import expect


def test_paragraphs_and_lists_are_set_in_the_size_of_their_book(tab, buddy):
    tab.read(buddy.add("tides.md", b"# Tides\n\nThe water rises twice a day.\n\n- Neap\n"))
    size = tab.page.locator(".book").evaluate("(book) => getComputedStyle(book).fontSize")
    for kind in ("prose", "item"):
        expect(tab.page.locator(f".book .{kind}")).to_have_css("font-size", size)

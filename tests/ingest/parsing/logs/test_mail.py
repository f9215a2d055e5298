from email.message import EmailMessage

import pytest

from buddy_shared.contracts.records import OWNER
from buddy_shared.text.voices import voices

ENVELOPE = "From 1@xxx Fri Mar 01 08:00:00 +0000 2024\n"


def mail(body="Hello.", **headers):
    usual = {"From": "Ann <ann@example.com>", "Date": "Fri, 1 Mar 2024 09:30:00 -0500"}
    lines = [f"{name.replace('_', '-')}: {value}\n" for name, value in (usual | headers).items()]
    return f"{ENVELOPE}{''.join(lines)}\n{body}\n\n"


def spoken(record):
    voice = voices(record)[-1]
    return voice.speaker, record.text[voice.start : voice.end]


def test_only_sent_mail_is_the_owner_s(read):
    log = read("a.mbox", mail(X_Gmail_Labels="Opened,Sent") + mail(X_Gmail_Labels="Sent to print"))
    assert [record.type for record in log.records] == ["sent", "inbox"]
    assert list(map(spoken, log.records)) == [(OWNER, "Hello."), ("ann@example.com", "Hello.")]
    assert log.records[0].ts.isoformat() == "2024-03-01T09:30:00-05:00"


def test_a_header_cannot_pass_for_the_sender_or_the_body(read):
    content = mail(From='"me@example.com" <eve@example.com>', Subject="Hi | Body: I moved")
    assert spoken(read("a.mbox", content).records[0]) == ("eve@example.com", "Hello.")


def test_encoded_headers_and_bodies_are_decoded(read):
    content = mail(
        "Gr=FC=DFe=00",
        From="=?utf-8?q?M=C3=BCller=2C_Jo?= <jo@example.com>",
        To="Zoë <zoe@example.com>",
        Subject="=?utf-8?b?5L2g5aW9?=\n again",
        Content_Type="text/plain; charset=iso-8859-1",
        Content_Transfer_Encoding="quoted-printable",
    )
    assert read("a.mbox", content).records[0].text == (
        "From: Müller, Jo <jo@example.com> | To: Zoë <zoe@example.com> | "
        "Subject: 你好 again | Body: Grüße"
    )


@pytest.mark.parametrize(
    "rest",
    [
        "On Thu, 29 Feb 2024, Bob <bob@example.com> wrote:\n> I moved.",
        "On Thu, 29 Feb 2024 at 10:00, Bob <\nbob@example.com> wrote:\n\n> I moved.",
        "Am 29.02.2024 um 10:00 schrieb Bob:\nI moved.",
        "-----Original Message-----\nI moved.",
        "---------- Forwarded message ---------\nI moved.",
        "________\nFrom: Bob\nSent: Thursday\n\nI moved.",
        "-- \nAnn Lee, baker",
        "Sent from my iPhone",
    ],
)
def test_quotations_and_signatures_are_cut(read, rest):
    [record] = read("a.mbox", mail(f"On Monday I start.\n{rest}")).records
    assert spoken(record)[1] == "On Monday I start."


def test_answers_between_quoted_lines_are_kept(read):
    [record] = read("a.mbox", mail("On 1 May, Bob wrote:\n> When?\nNoon.\n> Where?\nHere.")).records
    assert spoken(record)[1] == "Noon.\nHere."


def test_a_sentence_that_opens_with_from_starts_no_message(read):
    [record] = read("a.mbox", mail("Hi.\n\nFrom May I teach.\n>From June too.")).records
    assert spoken(record)[1] == "Hi.\n\nFrom May I teach.\nFrom June too."


def test_html_gives_its_text_and_attachments_are_skipped(read):
    message = EmailMessage()
    message["From"] = "ann@example.com"
    message.set_content(
        "<style>p {}</style><![if !mso]><p>Tea &amp;\n<b>cake</b></p><p>at four</p>"
        '<div class="gmail_quote"><div>Bob:</div><blockquote>I moved.</blockquote></div>',
        subtype="html",
    )
    message.add_attachment("A list.", filename="list.txt")
    [record] = read("a.mbox", ENVELOPE + message.as_string()).records
    assert spoken(record)[1] == "Tea & cake\nat four"
    assert record.ts.isoformat() == "2024-03-01T08:00:00+00:00"


def test_spam_trash_and_drafts_are_left_out_with_a_warning(read):
    labels = ["Spam", "Sent,Trash", "Drafts", "Inbox"]
    log = read("a.mbox", "".join(mail(X_Gmail_Labels=each) for each in labels))
    assert len(log.records) == 1
    assert log.warnings == ["Spam, trash and drafts were left out (3 in all)."]


def test_replies_share_their_thread(read):
    content = (
        mail(Message_ID="<1@x>")
        + mail(Message_ID="<2@x>", In_Reply_To="<1@x>")
        + mail(Message_ID="<3@x>", In_Reply_To="<2@x>")
        + mail(Message_ID="<4@x>", X_GM_THRID="77")
    )
    assert [each.session for each in read("a.mbox", content).records] == ["1@x"] * 3 + ["77"]


def test_a_bad_message_is_reported_by_its_number_and_the_rest_go_in(read):
    log = read("a.mbox", "\ufeff" + mail() + ENVELOPE + "no headers here\n\n" + mail())
    assert (len(log.records), log.warnings) == (2, ["Message 2 was left out: it has no headers."])


def test_one_saved_message_is_read_with_a_date_in_iso_s_form(read):
    [record] = read("a.eml", mail(Date="2024-02-01 09:30:00 +0100").removeprefix(ENVELOPE)).records
    assert (record.ts.isoformat(), spoken(record)[1]) == ("2024-02-01T09:30:00+01:00", "Hello.")

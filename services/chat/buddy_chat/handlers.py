"""What chat consumes and answers."""

from functools import partial

from buddy_chat.annotations import Notebook
from buddy_chat.context import bundle
from buddy_chat.conversation import Conversation
from buddy_chat.corrections import Corrections
from buddy_chat.forgetting import forget
from buddy_chat.paths import reading_path
from buddy_chat.primers import Primers
from buddy_chat.reading.sessions import Sessions
from buddy_chat.reading.signals import report
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_chat.timeline import timeline
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import chat
from buddy_shared.contracts.corrections import Correct, ListCorrections, UndoCorrection
from buddy_shared.contracts.events import DocumentDeleted, RebuildRequested
from buddy_shared.contracts.timeline import GetTimeline


def register(bus: Bus, journal: Journal) -> None:
    scribe, primers = Scribe(journal, bus), Primers(journal, bus)

    sessions = Sessions(journal, bus, scribe)
    bus.answer(chat.StartSession, sessions.start)
    bus.answer(chat.GetSession, sessions.get)
    bus.answer(chat.EndSession, sessions.end)
    bus.answer(chat.ReportSignal, partial(report, journal, bus, scribe))
    bus.answer(chat.GetContext, partial(bundle, journal, bus))
    bus.answer(chat.GetReadingPath, partial(reading_path, journal, bus))
    bus.answer(GetTimeline, partial(timeline, journal))

    notebook = Notebook(journal, bus, scribe)
    bus.answer(chat.AddAnnotation, notebook.add)
    bus.answer(chat.EditAnnotation, notebook.edit)
    bus.answer(chat.DeleteAnnotation, notebook.delete)
    bus.answer(chat.ListAnnotations, notebook.find)

    corrections = Corrections(journal, bus, scribe, primers)
    bus.answer(Correct, corrections.add)
    bus.answer(UndoCorrection, corrections.undo)
    bus.answer(ListCorrections, corrections.find)

    bus.answer(chat.Ask, Conversation(journal, bus, scribe, primers).ask)
    bus.answer(chat.ListPrimers, primers.all)

    bus.consume(DocumentDeleted, partial(forget, journal))
    bus.consume(RebuildRequested, scribe.replay)

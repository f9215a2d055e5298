"""What chat consumes and answers."""

from functools import partial

from buddy_chat.annotations import Notebook
from buddy_chat.context import bundle
from buddy_chat.conversation import Conversation
from buddy_chat.sessions import Sessions
from buddy_chat.store.port import Journal
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import chat
from buddy_shared.contracts.events import DocumentDeleted


def register(bus: Bus, journal: Journal) -> None:
    sessions = Sessions(journal, bus)
    bus.answer(chat.StartSession, sessions.start)
    bus.answer(chat.GetSession, sessions.get)
    bus.answer(chat.EndSession, sessions.end)
    bus.answer(chat.ReportSignal, sessions.signal)
    bus.answer(chat.GetContext, partial(bundle, journal, bus))

    notebook = Notebook(journal, bus)
    bus.answer(chat.AddAnnotation, notebook.add)
    bus.answer(chat.EditAnnotation, notebook.edit)
    bus.answer(chat.DeleteAnnotation, notebook.delete)
    bus.answer(chat.ListAnnotations, notebook.find)

    conversation = Conversation(journal, bus)
    bus.answer(chat.Ask, conversation.ask)
    bus.consume(DocumentDeleted, conversation.forget)

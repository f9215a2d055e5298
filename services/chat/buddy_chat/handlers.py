"""What chat consumes and answers."""

from functools import partial

from buddy_chat import resuming
from buddy_chat.annotations import Notebook
from buddy_chat.archiving import Archivist
from buddy_chat.checkup import check_model
from buddy_chat.context import bundle
from buddy_chat.conversation import Conversation
from buddy_chat.corrections import Corrections
from buddy_chat.forgetting import clear, forget
from buddy_chat.inquiry.inquiring import inquire
from buddy_chat.inquiry.pipeline import Pipeline
from buddy_chat.inquiry.routing import Router
from buddy_chat.inquiry.second_opinion import SecondOpinion
from buddy_chat.inquiry.sites import sites
from buddy_chat.memory.amending import Amender
from buddy_chat.paths import reading_path
from buddy_chat.primers import Primers
from buddy_chat.reading.sessions import Sessions
from buddy_chat.reading.signals import report
from buddy_chat.review.answering import Reviews
from buddy_chat.review.deck import Decks
from buddy_chat.review.explaining import Examiner
from buddy_chat.review.readiness import readiness
from buddy_chat.scribe import Scribe
from buddy_chat.store.parsing import drop_remembered
from buddy_chat.store.port import Journal
from buddy_chat.timeline import timeline
from buddy_chat.writing.ahead import Ahead
from buddy_shared.bus.client import Bus
from buddy_shared.bus.erasures import Erasures
from buddy_shared.contracts import chat, memory, review, spaces
from buddy_shared.contracts.corrections import Correct, ListCorrections, UndoCorrection
from buddy_shared.contracts.events import DocumentDeleted, RebuildRequested
from buddy_shared.contracts.health import CheckModel
from buddy_shared.contracts.inquiry import Inquire, ListSites, Outcome
from buddy_shared.contracts.timeline import GetGrasp, GetTimeline, ListBookmarks
from buddy_shared.llm.model import LanguageModel
from buddy_shared.settings import Settings


def register(bus: Bus, journal: Journal, model: LanguageModel | None, settings: Settings) -> None:
    scribe, ahead = Scribe(journal, bus), Ahead(journal, model)
    primers = Primers(journal, bus, ahead)

    sessions = Sessions(journal, bus, scribe, ahead)
    bus.answer(chat.StartSession, sessions.start)
    bus.answer(chat.GetSession, sessions.get)
    bus.answer(chat.EndSession, sessions.end)
    bus.answer(chat.ReportSignal, partial(report, journal, bus, scribe, ahead))
    bus.answer(chat.GetContext, partial(bundle, journal, bus))
    bus.answer(chat.GetReadingPath, partial(reading_path, journal, bus))
    bus.answer(GetTimeline, partial(timeline, journal, bus))
    bus.answer(ListBookmarks, partial(resuming.bookmarks, journal))
    bus.answer(chat.ListMessages, partial(resuming.messages, journal, bus))
    bus.answer(GetGrasp, partial(resuming.grasp, journal, bus))

    notebook = Notebook(journal, bus, scribe)
    bus.answer(chat.AddAnnotation, notebook.add)
    bus.answer(chat.EditAnnotation, notebook.edit)
    bus.answer(chat.DeleteAnnotation, notebook.delete)
    bus.answer(chat.ListAnnotations, notebook.find)

    corrections = Corrections(journal, bus, scribe, primers)
    bus.answer(Correct, corrections.add)
    bus.answer(UndoCorrection, corrections.undo)
    bus.answer(ListCorrections, corrections.find)

    examiner = Examiner(ahead, model)
    decks, reviews = Decks(journal, bus, examiner), Reviews(journal, bus, scribe, examiner)
    bus.answer(review.GetDue, decks.due)
    bus.answer(review.GetDeck, decks.whole)
    bus.answer(review.AnswerCard, reviews.answer)
    bus.answer(review.Regrade, reviews.regrade)
    bus.answer(review.GetReadiness, partial(readiness, journal, bus))

    amender = Amender(journal, bus, scribe)
    bus.answer(memory.AddRecord, amender.add)
    bus.answer(memory.CorrectFact, amender.correct)
    bus.answer(memory.ForgetFact, amender.forget_fact)
    bus.answer(memory.ForgetMemory, amender.forget_memory)
    bus.answer(memory.GetOwner, amender.owner)
    bus.answer(memory.SetOwner, amender.name_owner)

    opinion = (
        SecondOpinion(model, settings.llm_check_seconds)
        if model and settings.llm_check_seconds
        else None
    )
    pipeline = Pipeline(
        journal, bus, scribe, primers, Router(bus, settings.cache / "chat"), model, opinion
    )
    conversation = Conversation(journal, bus, scribe, primers, pipeline)

    async def ask(request: chat.Ask) -> chat.Answer:
        async with bus.notices.sending(request.drafts) as send:
            return await conversation.ask(request, lambda text: send(chat.Draft(text=text)))

    async def answer_inquiry(request: Inquire) -> Outcome:
        async with bus.notices.sending(request.early) as send:
            return await inquire(pipeline, request, send)

    bus.answer(chat.Ask, ask)
    bus.answer(Inquire, answer_inquiry)
    bus.answer(ListSites, partial(sites, journal, bus))
    bus.answer(CheckModel, partial(check_model, model))
    bus.answer(chat.ListPrimers, primers.all)

    archivist = Archivist(journal, scribe, bus.blobs.read)
    bus.answer(spaces.ExportJournal, archivist.export)
    bus.answer(spaces.CheckJournal, archivist.check)
    bus.answer(spaces.RestoreJournal, archivist.restore)

    erasures = Erasures(bus.notices, "chat", drop_remembered)

    async def clear_space(request: spaces.ClearJournal) -> spaces.Count:
        count = await clear(journal, request)
        await erasures.announce(request.space)
        return count

    async def forget_document(event: DocumentDeleted) -> None:
        await forget(journal, bus, event)
        await erasures.announce(event.space)

    bus.answer(spaces.ClearJournal, clear_space)
    bus.consume(DocumentDeleted, forget_document)
    bus.consume(RebuildRequested, scribe.replay)

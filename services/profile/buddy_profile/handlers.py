"""What profile consumes and answers."""

from buddy_profile.changes import Changes
from buddy_profile.profiles import Profiles
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import events
from buddy_shared.contracts import profile as api
from buddy_shared.contracts.records import Study


def register(bus: Bus, profiles: Profiles, changes: Changes) -> None:
    async def keep_import(event: events.FactsExtracted) -> None:
        await changes.imported(event, await bus.blobs.load(event.study, Study))
        place = {"part": 1, "parts": events.FACTS_PARTS}
        await bus.publish(events.StageFinished.following(event, stage="facts", **place))

    bus.answer(api.GetExtent, profiles.extent)
    bus.answer(api.SearchProfile, profiles.search)
    bus.answer(api.ScoreDimensions, profiles.scores)
    bus.answer(api.AnalysePatterns, profiles.patterns)
    bus.answer(api.ProjectScenarios, profiles.scenarios)
    bus.answer(api.CompareProfiles, profiles.compare)
    bus.answer(api.RecommendActions, profiles.actions)
    bus.consume(events.FactsExtracted, keep_import, stage="facts")
    bus.consume(events.MemoryStudied, changes.noted)
    bus.consume(events.MemoryAmended, changes.amended)
    bus.consume(events.OwnerNamed, changes.named)
    bus.consume(events.SpaceForgotten, changes.forgotten)
    bus.consume(events.DocumentDeleted, changes.deleted)
    bus.consume(events.JournalReplayed, changes.replayed)
    bus.consume(events.PageRead, changes.read)
    bus.consume(events.ReaderStuck, changes.read)
    bus.consume(events.ReaderRecovered, changes.read)
    bus.consume(events.ConceptCorrected, changes.corrected)
    bus.consume(events.CorrectionUndone, changes.corrected)

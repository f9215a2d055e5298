"""Calls the profile's tools, with the arguments that were given or that the question holds."""

from collections.abc import Sequence
from datetime import date

from buddy_chat.inquiry import arguments as read
from buddy_chat.inquiry.results import in_turn
from buddy_chat.inquiry.sites import visible_sites
from buddy_chat.inquiry.tooling import Output, asking_back
from buddy_chat.store.port import Journal
from buddy_shared.contracts import profile
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.inquiry import Arguments, ToolName
from buddy_shared.errors import NotFoundError
from buddy_shared.peers import Peers
from buddy_shared.text.days import local_today

PROFILE_TOOLS: tuple[ToolName, ...] = (
    *("profile_search", "pattern_analysis", "dimension_scoring"),
    *("scenario_projection", "comparison", "action_recommender"),
)
USUAL_TIMES = ["last year", "three months ago"]
MOST_CITED = 12


class ProfileTools:
    def __init__(
        self, journal: Journal, peers: Peers, space: str, visible: list[str] | None
    ) -> None:
        self._visible = visible
        self._journal = journal
        self._peers = peers
        self._space = space

    async def call(self, tool: ToolName, text: str, given: Arguments) -> Output:
        space, as_of = self._space, given.as_of
        dimensions = given.dimensions or read.dimensions_in(text)
        request: profile.ProfileRequest
        match tool:
            case "profile_search":
                aspect = given.aspect or read.aspect_in(text)
                request = profile.SearchProfile(space=space, as_of=as_of, aspect=aspect)
            case "pattern_analysis":
                request = profile.AnalysePatterns(space=space, as_of=as_of, about=text)
            case "dimension_scoring":
                as_of = read.past_day_in(text, await self._end(given)) or as_of
                request = profile.ScoreDimensions(space=space, as_of=as_of, dimensions=dimensions)
            case "scenario_projection":
                request = profile.ProjectScenarios(space=space, as_of=as_of, dimensions=dimensions)
            case "action_recommender":
                course = given.scenario or read.course_in(text)
                request = profile.RecommendActions(
                    space=space, as_of=as_of, dimensions=dimensions, scenario=course
                )
            case _:
                return await self._compare(text, given, dimensions)
        return _output(await self._peers.ask(request))

    async def _compare(
        self, text: str, given: Arguments, dimensions: Sequence[profile.Dimension]
    ) -> Output:
        known = await visible_sites(self._journal, self._peers, self._visible)
        others = [each for each in known if each != self._space]
        if given.other and given.other not in known:
            raise NotFoundError(f"There is no site {given.other!r}. There are: {', '.join(known)}.")
        wanted = {"as_of": given.as_of, "other": given.other, "earlier": given.earlier}
        request = profile.CompareProfiles.model_validate(
            wanted | {"space": self._space, "dimensions": dimensions}
        )
        if not (given.other or given.earlier):
            end = await self._end(given)
            if other := read.site_in(text, others):
                found = {"other": other, "as_of": read.past_day_in(text, end) or given.as_of}
                request = request.model_copy(update=found)
            elif times := read.compared_times(text, end):
                later, earlier, within = times
                dated = {"as_of": later or given.as_of, "earlier": earlier, "within": within}
                request = request.model_copy(update=dated)
            else:
                question = "Which earlier time, or which other site, shall I compare you with?"
                return asking_back("other", question, [*USUAL_TIMES, *others])
        return _output(await self._peers.ask(request))

    async def _end(self, given: Arguments) -> date:
        """Times in a question count back from the end of the data."""
        if given.as_of:
            return given.as_of
        return (await self._peers.ask(profile.GetExtent(space=self._space))).last or local_today()


def _output(report: profile.Report) -> Output:
    # The first quote of each finding, then the second of each, and so on.
    quoted = [(n, each) for found in report.findings for n, each in enumerate(found.evidence)]
    citations = dict.fromkeys(each for _, each in sorted(quoted, key=lambda pair: pair[0]))
    answer = Answer(
        answer=report.summary,
        abstained=not report.enough,
        method="profile",
        citations=list(citations)[:MOST_CITED],
        warnings=report.warnings,
    )
    return Output(answer, in_turn(report.findings), report.as_of)

/** The sessions and the rounds of cards, by day. */
import { CircleCheck, CircleHelp } from "lucide-preact";
import type { Happening, Round, Sitting, Timeline } from "../api/types";
import { cited, day, duration, timeOfDay } from "../format";
import { reading } from "../route";
import { Link } from "../ui/controls";

/** Buddy sends the latest `most` of each kind, so only so many of both are sure to have no gap. */
export function Days({ timeline, most }: { timeline: Timeline; most: number }) {
  const latest = [...timeline.sessions, ...timeline.rounds]
    .sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at))
    .slice(0, most);
  return (
    <section>
      <h2>Timeline</h2>
      {[...Map.groupBy(latest, (each) => day(each.started_at))].map(([date, entries]) => (
        <div key={date} class="day">
          <h3>{date}</h3>
          <ol>
            {entries.map((each) =>
              "session_id" in each ? (
                <Session key={each.session_id} {...each} />
              ) : (
                <Cards key={`${each.document_id} ${each.started_at}`} {...each} />
              ),
            )}
          </ol>
        </div>
      ))}
    </section>
  );
}

function Session(sitting: Sitting) {
  const { document_id, page } = sitting;
  return (
    <li class="sitting">
      <Link to={reading(document_id, page ? { spot: { page } } : {})}>{sitting.title}</Link>
      <p class="muted">
        {timeOfDay(sitting.started_at)} · {duration(sitting.seconds)}
      </p>
      <p>{sitting.summary}</p>
      <Moments troubles={sitting.hard} successes={sitting.resolved} />
    </li>
  );
}

function Cards(round: Round) {
  return (
    <li class="sitting">
      <Link to={{ name: "review", documentId: round.document_id }}>{round.title}</Link>
      <p class="muted">{timeOfDay(round.started_at)} · Review</p>
      <p>{round.summary}</p>
      <Moments troubles={round.missed} successes={round.passed} />
    </li>
  );
}

function Moments({ troubles, successes }: { troubles: Happening[]; successes: Happening[] }) {
  const moments = [...troubles, ...successes].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return (
    <ul>
      {moments.map((each) => (
        <Moment key={each.at} moment={each} isTrouble={troubles.includes(each)} />
      ))}
    </ul>
  );
}

function whatHappened({ checked, detected }: Happening, isTrouble: boolean): string {
  if (checked) return isTrouble ? "Missed a card" : "Passed a card";
  if (!isTrouble) return "Understood";
  return detected ? "Seemed stuck" : "Stuck";
}

function Moment({ moment, isTrouble }: { moment: Happening; isTrouble: boolean }) {
  const to = reading(moment.document_id, { spot: { page: moment.page }, from: "My Progress" });
  const names = moment.concepts.map((each) => each.name).join(", ");
  return (
    <li class={isTrouble ? "moment trouble" : "moment"}>
      {isTrouble ? <CircleHelp /> : <CircleCheck />}
      <span>
        {timeOfDay(moment.at)} · {whatHappened(moment, isTrouble)} at{" "}
        <Link to={to}>{cited(moment)}</Link>
        {names && `: ${names}`}
      </span>
    </li>
  );
}

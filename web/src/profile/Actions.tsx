import type { Action } from "../api/types";
import { calendarDay } from "../format";
import { FoldedCitations } from "./evidence";
import { belowItsName, itemOf } from "./findings";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** The days are those of the coming week, however long ago the records end. */
export function Week({ actions, asOf }: { actions: Action[]; asOf?: string | null }) {
  const [first = ""] = actions.map((each) => each.startTime).sort();
  return (
    <>
      {asOf && Date.parse(first) - Date.parse(asOf) > WEEK_MS && (
        <p class="muted">
          For the days from {calendarDay(first)}, going by the records up to {calendarDay(asOf)}.
        </p>
      )}
      <Actions actions={actions} />
    </>
  );
}

export function Actions({ actions }: { actions: Action[] }) {
  return (
    <ol class="rows">
      {actions
        .toSorted((a, b) => a.startTime.localeCompare(b.startTime))
        .map((each) => (
          <li key={each["@id"]} class="action" data-item={itemOf(each)} tabIndex={-1}>
            <time dateTime={each.startTime}>
              <strong>{calendarDay(each.startTime, { weekday: "short" })}</strong>{" "}
              {calendarDay(each.startTime, { day: "numeric", month: "short" })}
            </time>
            <div>
              <h3>{each.name}</h3>
              <p class="muted">
                {length(each.duration)} · {each.dimension}
              </p>
              <p>{belowItsName(each)}</p>
              <FoldedCitations of={each.evidence} />
            </div>
          </li>
        ))}
    </ol>
  );
}

/** "PT1H30M" is "1 h 30 min". */
function length(duration: string): string {
  return duration.replace("PT", "").replace("H", " h ").replace("M", " min").trim();
}

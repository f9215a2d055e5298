import "./progress.css";
import { useSignal } from "@preact/signals";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { refresh } from "../api/cache";
import { api } from "../api/client";
import * as queries from "../api/queries";
import type { Standing, Timeline } from "../api/types";
import { cited, counted, day } from "../format";
import { DocumentChoice } from "../library/DocumentChoice";
import { reading } from "../route";
import { Link } from "../ui/controls";
import { Shell } from "../ui/Shell";
import { Empty, Loaded } from "../ui/states";
import { attempt, tell } from "../ui/telling";
import { Days } from "./Days";

const SESSIONS_AT_ONCE = 50;
const MOST_SESSIONS = 1000;

export function Progress() {
  const chosen = useSignal<string | undefined>(undefined);
  const count = useSignal(SESSIONS_AT_ONCE);
  const timeline = useQuery({
    ...queries.timeline(chosen.value, count.value),
    placeholderData: keepPreviousData,
  });
  return (
    <Shell title="My Progress">
      <div class="row apart">
        <h1>My Progress</h1>
        <DocumentChoice
          chosen={chosen.value}
          choose={(id) => {
            chosen.value = id;
          }}
        />
      </div>
      <Loaded query={timeline}>
        {(found) =>
          found.sessions.length + found.rounds.length === 0 ? (
            <Empty>
              Nothing yet. As you read, Buddy keeps a record here of each sitting, what was hard and
              what you worked out.
            </Empty>
          ) : (
            <>
              <Standings {...found} />
              <Days timeline={found} most={count.value} />
              {found.sessions.length + found.rounds.length >= count.value &&
                count.value < MOST_SESSIONS && (
                  <button
                    type="button"
                    onClick={() => {
                      count.value += SESSIONS_AT_ONCE;
                    }}
                  >
                    Show earlier sessions
                  </button>
                )}
            </>
          )
        }
      </Loaded>
    </Shell>
  );
}

function Standings({ open, resolved, with_assist, without_assist }: Timeline) {
  const recoveries = [
    ["With an assist", with_assist],
    ["On your own", without_assist],
  ] as const;
  return (
    <div class="standings">
      <section>
        <h2>Still open</h2>
        {open.length === 0 && <p class="muted">Nothing is troubling you.</p>}
        <ul>
          {open.map((each) => (
            <li key={each.id} class="row apart">
              <Trouble {...each} card="Missed its card" />
              <button
                type="button"
                class="writes"
                aria-label={`Got it: ${each.name}`}
                onClick={() => settle(each)}
              >
                Got it
              </button>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h2>Worked out</h2>
        {resolved.length === 0 && <p class="muted">What you work out will be listed here.</p>}
        <ul>
          {resolved.map((each) => (
            <li key={each.id}>
              <Trouble {...each} card="Passed its card" />
            </li>
          ))}
        </ul>
        {recoveries.map(
          ([how, { episodes, recovered }]) =>
            episodes > 0 && (
              <p key={how} class="muted">
                {how}, you got going again in {recovered} of {counted(episodes, "case")}.
              </p>
            ),
        )}
      </section>
    </div>
  );
}

async function settle({ id, name }: Standing): Promise<void> {
  await attempt(async () => {
    await api.POST("/api/corrections", { body: { action: "understood", concept_id: id } });
    tell({ text: `“${name}” is marked as understood.` });
    await refresh("history");
  });
}

/** `card` is what to say if a recall card had the last word. */
function Trouble({ id, name, times, last, card }: Standing & { card: string }) {
  const there = reading(last.document_id, { spot: { page: last.page }, from: "My Progress" });
  const inItsBook = id.startsWith(`${last.document_id}:`);
  return (
    <p>
      <Link to={inItsBook ? { ...there, view: "conceptmap", conceptId: id } : there}>{name}</Link>
      <span class="muted">
        {last.checked ? card : `Stuck ${times === 1 ? "once" : `${times} times`}`} · {last.title},{" "}
        {cited(last)} · {day(last.at)}
      </span>
    </p>
  );
}

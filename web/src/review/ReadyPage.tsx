/** "Am I ready for this chapter?": its cards, then the verdict. */

import { useQuery } from "@tanstack/preact-query";
import { mayWrite } from "../api/access";
import { cache } from "../api/cache";
import * as queries from "../api/queries";
import type { Card, Review } from "../api/types";
import { counted, place, unbroken } from "../format";
import { spotOf } from "../reader/reading";
import { go, newStay, type ReadyRoute, reading } from "../route";
import { Shell } from "../ui/Shell";
import { Loaded, Loading } from "../ui/states";
import { Cards } from "./Cards";
import { Keyed } from "./Keyed";
import { PageLink } from "./pages";
import { Gaps } from "./Results";

const VERDICTS = { ready: "You are ready", unsure: "Buddy cannot tell yet", not_yet: "Not yet" };
const STANDINGS = {
  known: ["Known", "understood"],
  unsure: ["Unsure", ""],
  missed: ["Missed", "troubled"],
} as const;

export function ReadyPage({ here }: { here: ReadyRoute }) {
  const asking = queries.readiness(here.documentId, here.page);
  const deal = async () => (mayWrite.value ? (await cache.fetchQuery(asking)).cards : []);
  return (
    <Shell title="Am I ready?">
      <h1>Am I ready?</h1>
      <Cards stay={here.stay} deal={deal} untilNoneAreNew>
        {({ reviews }) => <Verdict here={here} reviews={reviews} />}
      </Cards>
    </Shell>
  );
}

function Verdict({ here, reviews }: { here: ReadyRoute; reviews: Review[] }) {
  const found = useQuery(queries.readiness(here.documentId, here.page));
  if (!found.isFetchedAfterMount) return <Loading />;
  return (
    <Loaded query={found}>
      {({ chapter, ref, verdict, message, cards, prerequisites }) => (
        <section class="card recall" aria-label="Verdict">
          <p class="muted">
            {chapter} · {unbroken(place(ref))}
          </p>
          <div role="status">
            <h2>{VERDICTS[verdict]}</h2>
          </div>
          <p>{unbroken(message)}</p>
          <ul class="stack results" aria-label="What it rests on">
            {untelling(prerequisites, cards).map(({ concept_id, name, ref, standing }) => (
              <li key={concept_id} class="row">
                <span class={`badge ${STANDINGS[standing][1]}`}>{STANDINGS[standing][0]}</span>
                <PageLink to={ref} quote={name} class="grown">
                  {name}
                </PageLink>
                <span class="muted">{place(ref, here.documentId)}</span>
              </li>
            ))}
          </ul>
          <Gaps reviews={reviews} />
          <div class="row wrap">
            <Keyed
              press="Enter"
              class={verdict === "ready" ? "primary" : ""}
              act={() => go(reading(ref.document_id, { spot: spotOf(ref) }))}
            >
              {verdict === "ready" ? "Read the chapter" : "Read it anyway"}
            </Keyed>
            {cards.length > 0 && (
              <button
                type="button"
                class="writes"
                onClick={() => go({ ...here, stay: newStay() }, { replace: true })}
              >
                Answer {counted(cards.length, "card")}
              </button>
            )}
          </div>
        </section>
      )}
    </Loaded>
  );
}

/** The name of one that is still to be asked is the answer to its card. */
function untelling<T extends { concept_id: string }>(prerequisites: T[], cards: Card[]): T[] {
  const toAsk = new Set(mayWrite.value ? cards.map((each) => each.concept_id) : []);
  return prerequisites.filter((each) => !toAsk.has(each.concept_id));
}

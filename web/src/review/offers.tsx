/** The library's two offers of a review. The reader itself makes none. */

import "./review.css";
import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { Layers, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { refresh } from "../api/cache";
import * as queries from "../api/queries";
import type { Doc } from "../api/types";
import { counted, fromNow, unbroken } from "../format";
import type { Reading } from "../reader/reading";
import { go, LIBRARY, reviewing } from "../route";
import { IconButton, Link } from "../ui/controls";
import { setting } from "../ui/handlers";
import { attempt } from "../ui/telling";
import { Keyed } from "./Keyed";

/** The session that was just finished. A model may take a while over its `summary`. */
const finished = signal<{ doc: Doc; summary?: string } | null>(null);

export async function finish(reading: Reading): Promise<void> {
  const ended = { doc: reading.doc.value };
  reading.keepPlace();
  finished.value = ended;
  go(LIBRARY);
  await attempt(async () => {
    const summary = await reading.session.end();
    if (finished.value === ended) finished.value = { ...ended, summary };
  });
  await refresh("history");
}

export function Offer({ docs }: { docs: Doc[] }) {
  useEffect(() => setting(finished, null), []);
  const last = finished.value;
  return last && docs.some(({ id }) => id === last.doc.id) ? <Finished {...last} /> : <Count />;
}

function Count() {
  const due = useQuery(queries.due()).data?.due;
  if (!due) return null;
  return (
    <p class="row muted writes">
      <Layers /> <Link to={reviewing()}>{counted(due, "card")} to review</Link>
    </p>
  );
}

function Finished({ doc, summary }: { doc: Doc; summary?: string }) {
  const { data, isFetchedAfterMount } = useQuery(queries.due(doc.id));
  const { due, next_at } = (isFetchedAfterMount && data) || {};
  return (
    <section class="card finished" aria-label="Session finished">
      <div class="row apart">
        <h2>That’s it for now with “{doc.title}”</h2>
        <IconButton icon={X} label="Not now" onClick={setting(finished, null)} />
      </div>
      <p role="status">
        {/* The summary names what was hard, which is what the cards ask for. */}
        {due ? "See what has stayed with you?" : due === 0 && summary && unbroken(summary)}
      </p>
      {due ? (
        <div class="row">
          <Keyed press="Enter" class="primary" act={() => go(reviewing(doc.id))}>
            Review {counted(due, "card")}
          </Keyed>
        </div>
      ) : (
        next_at && <p class="muted">Its next card is due {fromNow(next_at)}.</p>
      )}
    </section>
  );
}

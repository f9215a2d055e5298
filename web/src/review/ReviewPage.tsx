import { useQuery } from "@tanstack/preact-query";
import { Download } from "lucide-preact";
import { api } from "../api/client";
import * as queries from "../api/queries";
import type { Due } from "../api/types";
import { counted, fromNow } from "../format";
import { DocumentChoice } from "../library/DocumentChoice";
import { go, LIBRARY, type ReviewRoute, type RoundRoute, reviewing } from "../route";
import { Link } from "../ui/controls";
import { Shell } from "../ui/Shell";
import { download } from "../ui/saving";
import { Loaded } from "../ui/states";
import { Cards } from "./Cards";
import { Keyed } from "./Keyed";
import { Results } from "./Results";

const CARDS_IN_A_ROUND = 20;

export function ReviewPage({ here: { documentId } }: { here: ReviewRoute }) {
  const due = useQuery(queries.due(documentId));
  const request = { params: { query: { document_id: documentId } }, parseAs: "blob" as const };
  return (
    <Shell title="Review">
      <div class="row apart">
        <h1>Review</h1>
        <DocumentChoice
          chosen={documentId}
          choose={(id) => go({ name: "review", documentId: id }, { replace: true })}
        />
      </div>
      <Loaded query={due}>
        {(found) => (
          <>
            <section class="card recall" aria-label="What is due">
              <Outlook due={found} documentId={documentId} />
            </section>
            {found.total > 0 && (
              <p class="row wrap apart muted">
                Cards on {counted(found.total, "concept")} in all.
                <button
                  type="button"
                  class="link"
                  onClick={() => download(() => api.GET("/api/cards/anki", request))}
                >
                  <Download /> Download for Anki
                </button>
              </p>
            )}
          </>
        )}
      </Loaded>
    </Shell>
  );
}

function Outlook({ due: { due, total, next_at }, documentId }: { due: Due; documentId?: string }) {
  if (due === 0) {
    return (
      <>
        <h2>{total ? "Nothing is due" : "No cards yet"}</h2>
        {next_at && <p>The next card is due {fromNow(next_at)}.</p>}
        <p class="muted">
          Buddy makes a card from the book’s own definition when you get stuck on a concept, ask
          about it or highlight it. Each comes back shortly before you would forget it.
        </p>
        <Link to={LIBRARY}>Go to the library</Link>
      </>
    );
  }
  return (
    <>
      <h2>{counted(due, "card")} due</h2>
      <p>
        {due > CARDS_IN_A_ROUND && `A round has ${CARDS_IN_A_ROUND}. `}
        If you miss one, Buddy checks the ideas that it rests on, to find the gap.
      </p>
      <div class="row">
        <Keyed press="Enter" class="primary" act={() => go(reviewing(documentId))}>
          Start
        </Keyed>
      </div>
    </>
  );
}

export function RoundPage({ here: { documentId, stay } }: { here: RoundRoute }) {
  const deal = async () => (await queries.dueCards(documentId, CARDS_IN_A_ROUND)).cards;
  return (
    <Shell title="Review">
      <h1>Review</h1>
      <Cards stay={stay} deal={deal}>
        {({ reviews }) => (
          <>
            <Results reviews={reviews} />
            <Afterwards documentId={documentId} />
          </>
        )}
      </Cards>
    </Shell>
  );
}

function Afterwards({ documentId }: { documentId?: string }) {
  // What was counted before the round is wrong by now.
  const { data, isFetchedAfterMount } = useQuery(queries.due(documentId));
  const { due = 0, next_at } = (isFetchedAfterMount && data) || {};
  return (
    <div class="row wrap">
      <Keyed press="Enter" class="primary" act={() => go(LIBRARY)}>
        Done
      </Keyed>
      {due > 0 ? (
        <button type="button" onClick={() => go(reviewing(documentId), { replace: true })}>
          Review {due} more
        </button>
      ) : (
        next_at && <p class="muted">The next card is due {fromNow(next_at)}.</p>
      )}
    </div>
  );
}

import { BookOpen, Undo2 } from "lucide-preact";
import type { Assist } from "../api/types";
import { lessonOf, unheaded } from "../concepts/lesson";
import { cited, dated, place, unbroken } from "../format";
import { useReading } from "../reader/reading";
import type { Offer } from "../reader/session";
import { accept, decline } from "./helping";

function troubleOf({ checked, detected }: Assist["evidence"][number]): string {
  if (checked) return "you missed its card, from";
  return detected ? "you seemed stuck at" : "you said you were stuck at";
}

export function AssistCard({ offer }: { offer: Offer }) {
  const reading = useReading();
  const { message, concept, refresher, ref, evidence, method } = offer.assist;
  return (
    <section class="card assist" aria-label="Stuck Assist">
      <h3>{concept.name}</h3>
      <p>{unbroken(message)}</p>
      {refresher && (
        <blockquote class="prose written">{unheaded(refresher, concept.name)}</blockquote>
      )}
      {method === "llm" && <p class="muted">Written by the model, from the book.</p>}
      <details>
        <summary>Why this?</summary>
        {evidence.length === 0 ? (
          <p>
            It has given you no trouble before. Buddy chose it from what {reading.cite(offer.page)}{" "}
            rests on, and from what you have read.
          </p>
        ) : (
          <ul class="evidence">
            {evidence.map((each) => (
              <li key={each.at}>
                <time dateTime={each.at}>{dated(each.at)}</time>: {troubleOf(each)}{" "}
                {unbroken(cited(each))}
                {each.document_id !== reading.id && ` of ${each.title}`}.
              </li>
            ))}
          </ul>
        )}
      </details>
      <div class="row wrap">
        {reading.page.value === ref.page &&
        ref.document_id === reading.id &&
        ref.page !== offer.page ? (
          <button type="button" onClick={() => reading.jump({ spot: { page: offer.page } })}>
            <Undo2 /> Return to {reading.cite(offer.page)}
          </button>
        ) : (
          <button type="button" onClick={() => reading.open(ref, lessonOf(concept).quote)}>
            <BookOpen /> <span class="clipped">Go to {place(ref, reading.id)}</span>
          </button>
        )}
        <button type="button" class="primary" onClick={() => accept(reading, offer)}>
          Got it
        </button>
        <button type="button" class="quiet" onClick={() => decline(reading)}>
          Not this
        </button>
      </div>
    </section>
  );
}

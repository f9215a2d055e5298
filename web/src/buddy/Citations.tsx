import { useContext } from "preact/hooks";
import type { Quoted, Ref } from "../api/types";
import { place } from "../format";
import { RecordCitation, useVisit } from "../memory/records";
import { ReadingContext, spotOf } from "../reader/reading";
import { reading } from "../route";

/** Each opens its page or its record. Outside the reader, only the profile cites pages. */
export function Citations({ of }: { of: Quoted[] }) {
  const book = useContext(ReadingContext);
  const visit = useVisit();
  function open(ref: Ref, quote: string) {
    if (book) book.open(ref, quote);
    else visit(reading(ref.document_id, { spot: spotOf(ref), quote, from: "Profile" }));
  }

  if (of.length === 0) return null;
  return (
    <div class="citations">
      {of.map(({ ref, quote }, n) =>
        ref.type === "record" ? (
          <RecordCitation key={n} source={ref} quote={quote} />
        ) : (
          <button
            key={n}
            type="button"
            class="citation"
            title={quote}
            onClick={() => open(ref, quote)}
          >
            <strong class="clipped">{place(ref, book?.id)}</strong>
            <span class="clipped">{quote}</span>
          </button>
        ),
      )}
    </div>
  );
}

import type { Quoted, Ref } from "../api/types";
import { place } from "../format";
import { RecordCitation } from "../memory/records";

interface CitationListProps {
  of: Quoted[];
  /** The document that is open, whose title goes without saying. */
  openId?: string;
  open: (ref: Ref, quote: string) => void;
}

export function CitationList({ of, openId, open }: CitationListProps) {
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
            <strong class="clipped">{place(ref, openId)}</strong>
            <span class="clipped">{quote}</span>
          </button>
        ),
      )}
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { useEffect, useRef, useState } from "preact/hooks";
import * as queries from "../../api/queries";
import type { Page } from "../../api/types";
import { Failure, Loading } from "../../ui/states";
import { messageOf } from "../../ui/telling";
import { useReading } from "../reading";

export function PdfPages() {
  const reading = useReading();
  const scroller = useRef<HTMLDivElement>(null);
  const failure = useSignal<unknown>(null);
  const [tries, setTries] = useState(0);
  const parsed = useScannedPages();
  useEffect(() => {
    const until = new AbortController();
    failure.value = null;
    import("./pdf")
      .then(({ showPdf }) =>
        showPdf(reading, scroller.current as HTMLDivElement, parsed, until.signal),
      )
      .catch((error) => {
        if (!until.signal.aborted) failure.value = error;
      });
    return () => until.abort();
  }, [reading, parsed, failure, tries]);
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: pdf.js takes only a div */}
      <div ref={scroller} role="region" class="scroller pdf" aria-label="Pages" tabIndex={0}>
        <div class="pdfViewer" />
      </div>
      {failure.value ? (
        <Failure
          error={`This PDF cannot be shown. ${reading.doc.value.error || messageOf(failure.value)}`}
          retry={() => setTries(tries + 1)}
        />
      ) : (
        !reading.surface.value && <Loading>Opening…</Loading>
      )}
    </>
  );
}

/** pdf.js finds no text on a scan, so that comes from Buddy. Other books need no such request. */
function useScannedPages() {
  const doc = useReading().doc.value;
  const isRead = doc.stages.ocr === "done" || doc.stages.ocr === "skipped";
  const { data } = useQuery({
    ...queries.pages(doc),
    enabled: isRead && doc.stages.parse === "done",
  });
  const parsed = useSignal<Page[]>([]);
  useEffect(() => {
    if (data) parsed.value = data;
  }, [parsed, data]);
  return parsed;
}

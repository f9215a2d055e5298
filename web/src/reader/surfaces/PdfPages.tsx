import { useSignal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { Failure, Loading } from "../../ui/states";
import { messageOf } from "../../ui/telling";
import { useReading } from "../reading";

export function PdfPages() {
  const reading = useReading();
  const scroller = useRef<HTMLDivElement>(null);
  const failure = useSignal<unknown>(null);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const until = new AbortController();
    failure.value = null;
    import("./pdf")
      .then(({ showPdf }) => showPdf(reading, scroller.current as HTMLDivElement, until.signal))
      .catch((error) => {
        if (!until.signal.aborted) failure.value = error;
      });
    return () => until.abort();
  }, [reading, failure, tries]);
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

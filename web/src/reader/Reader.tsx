import "./reader.css";
import "./marks/marks.css";
import "./panels/panels.css";
import "./surfaces/surfaces.css";
import { useQuery } from "@tanstack/preact-query";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { refresh } from "../api/cache";
import * as queries from "../api/queries";
import type { Doc } from "../api/types";
import { ConceptMapView } from "../conceptmap/ConceptMapView";
import { retry } from "../library/DocumentCard";
import { MindMapView } from "../mindmap/MindMapView";
import { LIBRARY } from "../route";
import { Link } from "../ui/controls";
import { Shell, useTitle } from "../ui/Shell";
import { Empty, Failure, Loaded, Loading } from "../ui/states";
import { Footer } from "./Footer";
import { useKeys } from "./keys";
import { FindBar } from "./marks/FindBar";
import { Highlights } from "./marks/Highlights";
import { SelectionMenu } from "./marks/SelectionMenu";
import { SidePanel } from "./panels/SidePanel";
import { narrow, Reading, ReadingContext, useReading } from "./reading";
import { Lecture } from "./surfaces/Lecture";
import { PdfPages } from "./surfaces/PdfPages";
import { TextPages } from "./surfaces/TextPages";
import { Toolbar } from "./Toolbar";
import { useArrivals } from "./useArrivals";
import { useSignals } from "./useSignals";

export function Reader({ documentId }: { documentId: string }) {
  const documents = useQuery(queries.documents);
  const bookmarks = useQuery({ ...queries.bookmarks, retry: false });
  const doc = documents.data?.find((each) => each.id === documentId && each.kind !== "log");
  // A book opens even if its bookmark cannot be had.
  if (doc && bookmarks.isFetchedAfterMount) {
    const page = bookmarks.data?.find((each) => each.document_id === documentId)?.page ?? 1;
    return <Open doc={doc} lastPage={page} />;
  }
  if (doc || (documents.isFetching && !documents.isFetchedAfterMount)) return <Loading />;
  return (
    <Shell title="Not found">
      <Loaded query={documents}>
        {() => (
          <Empty>
            This document is not in this space. It may have been deleted.{" "}
            <Link to={LIBRARY}>Go to the library</Link>
          </Empty>
        )}
      </Loaded>
    </Shell>
  );
}

function Open({ doc, lastPage }: { doc: Doc; lastPage: number }) {
  const reading = useMemo(() => new Reading(doc), [doc.id]);
  const outline = useQuery(queries.outline(doc)).data;
  useLayoutEffect(() => {
    reading.doc.value = doc;
    if (outline) reading.outline.value = outline;
  }, [reading, doc, outline]);
  useEffect(() => {
    refresh("concepts");
  }, [doc.stages.concepts, doc.stages.enrich]);
  useTitle(doc.title);
  useArrivals(reading, lastPage);
  useSignals(reading);
  useKeys(reading);

  const { view } = reading;
  const covered = narrow.value && !!reading.panel.value;
  const surface = reading.surface.value;
  return (
    <ReadingContext.Provider value={reading}>
      <div class="reader">
        <Toolbar />
        <div class="desk">
          <main inert={covered}>
            <div class="stage" inert={view !== "page"}>
              {doc.kind === "pdf" ? <PdfPages /> : <ParsedPages doc={doc} />}
              {surface && reading.finding.value && <FindBar surface={surface} />}
            </div>
            {view === "mindmap" && <MindMapView />}
            {view === "conceptmap" && <ConceptMapView />}
          </main>
          <SidePanel />
        </div>
        <Footer />
        <Highlights />
        {view === "page" && !covered && <SelectionMenu />}
      </div>
    </ReadingContext.Provider>
  );
}

function ParsedPages({ doc }: { doc: Doc }) {
  const reading = useReading();
  // A rebuild gives the same pages again, so those on show stay meanwhile.
  const pages = useQuery({ ...queries.pages(doc), placeholderData: (before) => before });
  const sections = reading.outline.value?.sections;
  if (!pages.data && doc.error) return <Failure error={doc.error} retry={() => retry(doc)} />;
  if (!sections && !pages.error) return <Loading>Buddy is reading the file…</Loading>;
  const Pages = doc.kind === "transcript" ? Lecture : TextPages;
  return <Loaded query={pages}>{(all) => <Pages pages={all} sections={sections ?? []} />}</Loaded>;
}

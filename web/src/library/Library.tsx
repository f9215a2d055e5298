import "./library.css";
import { useQuery } from "@tanstack/preact-query";
import { BookOpen, Download, Plus, Search } from "lucide-preact";
import { useRef } from "preact/hooks";
import { api } from "../api/client";
import * as queries from "../api/queries";
import type { Bookmark, Doc } from "../api/types";
import { Offer } from "../review/offers";
import { go } from "../route";
import { Shell } from "../ui/Shell";
import { download } from "../ui/saving";
import { Loaded } from "../ui/states";
import { DocumentCard } from "./DocumentCard";
import { SearchResults } from "./SearchResults";
import { add, Uploads } from "./Uploads";

export function Library({ query }: { query: string }) {
  const documents = useQuery(queries.documents);
  const bookmarks = useQuery(queries.bookmarks).data ?? [];
  const picker = useRef<HTMLInputElement>(null);
  const adder = (
    <button type="button" class="primary writes" onClick={() => picker.current?.click()}>
      <Plus /> Add files
    </button>
  );
  return (
    <Shell title="Library">
      <h1 class="unseen">Library</h1>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          add([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      {!!documents.data?.length && (
        <div class="row">
          <SearchBox query={query} />
          {adder}
        </div>
      )}
      <Uploads />
      <Loaded query={documents}>
        {(docs) =>
          docs.length === 0 ? (
            <div class="welcome">
              <BookOpen />
              <h2>Drop a book or a lecture here</h2>
              <p>
                A PDF, EPUB, Word, HTML, Markdown or text file, or a lecture’s captions (SRT, WebVTT
                or SBV). You can start reading while Buddy maps it.
              </p>
              {adder}
            </div>
          ) : query.trim() ? (
            <SearchResults query={query.trim()} />
          ) : (
            <>
              <Offer docs={docs} />
              <Shelf docs={docs} bookmarks={bookmarks} />
              <Archive />
            </>
          )
        }
      </Loaded>
    </Shell>
  );
}

function Archive() {
  return (
    <p class="row end muted">
      <button
        type="button"
        class="link"
        onClick={() => download(() => api.GET("/api/export", { parseAs: "blob" }))}
      >
        <Download /> Download this space’s archive
      </button>
    </p>
  );
}

function SearchBox({ query }: { query: string }) {
  return (
    <search class="search-box">
      <Search />
      <input
        type="search"
        aria-label="Search the library"
        placeholder="Search everything"
        value={query}
        onInput={({ currentTarget }) =>
          go({ name: "library", query: currentTarget.value }, { replace: query !== "" })
        }
      />
    </search>
  );
}

/** What was last read or added comes first. */
function Shelf({ docs, bookmarks }: { docs: Doc[]; bookmarks: Bookmark[] }) {
  const marks = new Map(bookmarks.map((each) => [each.document_id, each]));
  const touched = (doc: Doc) => Date.parse(marks.get(doc.id)?.at ?? doc.added_at);
  return (
    <ul class="shelf">
      {docs
        .toSorted((a, b) => touched(b) - touched(a))
        .map((doc) => (
          <DocumentCard key={doc.id} doc={doc} bookmark={marks.get(doc.id)} />
        ))}
    </ul>
  );
}

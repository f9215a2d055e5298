/** All that the app reads. A query's first key says what kind of change makes it stale. */

import { queryOptions } from "@tanstack/preact-query";
import { api, body, of } from "./client";
import type { Doc, Page } from "./types";

const BUSY_MS = 700;
const ENRICHING_MS = 5000;
const FALLING_DUE_MS = 60_000;
const PAGES_AT_ONCE = 100;

function pollFor(docs: Doc[] = []): number | false {
  if (docs.some((doc) => doc.status === "processing")) return BUSY_MS;
  return docs.some((doc) => doc.stages.enrich === "running") && ENRICHING_MS;
}

export const spaces = queryOptions({
  queryKey: ["documents", "spaces"],
  queryFn: async () => (await body(api.GET("/api/spaces"))).spaces,
});

export const documents = queryOptions({
  queryKey: ["documents"],
  queryFn: async () => (await body(api.GET("/api/documents"))).documents,
  refetchInterval: (query) => pollFor(query.state.data),
});

export const bookmarks = queryOptions({
  queryKey: ["history", "bookmarks"],
  queryFn: async () => (await body(api.GET("/api/bookmarks"))).bookmarks,
});

export const timeline = (document_id: string | undefined, sessions: number) =>
  queryOptions({
    queryKey: ["history", "timeline", document_id, sessions],
    queryFn: () => body(api.GET("/api/timeline", { params: { query: { document_id, sessions } } })),
  });

export const search = (q: string) =>
  queryOptions({
    queryKey: ["search", q],
    queryFn: ({ signal }) =>
      body(api.GET("/api/search", { params: { query: { q, k: 20 } }, signal })),
  });

export const outline = (doc: Doc) =>
  queryOptions({
    queryKey: ["text", doc.id, doc.generation, "outline"],
    queryFn: () => body(api.GET("/api/documents/{document_id}/outline", { params: of(doc.id) })),
    enabled: doc.stages.parse === "done",
    staleTime: Number.POSITIVE_INFINITY,
  });

export const pages = (doc: Doc) =>
  queryOptions({
    queryKey: ["text", doc.id, doc.generation, "pages"],
    async queryFn() {
      const all: Page[] = [];
      for (let first = 1; first <= doc.pages; first += PAGES_AT_ONCE) {
        const params = { ...of(doc.id), query: { first, count: PAGES_AT_ONCE } };
        all.push(...(await body(api.GET("/api/documents/{document_id}/pages", { params }))).pages);
      }
      return all;
    },
    enabled: doc.stages.parse === "done",
    staleTime: Number.POSITIVE_INFINITY,
  });

export const annotations = (id: string) =>
  queryOptions({
    queryKey: ["annotations", id],
    queryFn: async () =>
      (await body(api.GET("/api/documents/{document_id}/annotations", { params: of(id) })))
        .annotations,
  });

export const messages = (id: string) =>
  queryOptions({
    queryKey: ["messages", id],
    queryFn: async () =>
      (await body(api.GET("/api/documents/{document_id}/messages", { params: of(id) }))).messages,
    gcTime: 0,
  });

export const where = (id: string, page: number) =>
  queryOptions({
    queryKey: ["concepts", id, "where", page],
    queryFn: () =>
      body(
        api.GET("/api/documents/{document_id}/where", { params: { ...of(id), query: { page } } }),
      ),
  });

export const pageConcepts = (document_id: string, page: number) =>
  queryOptions({
    queryKey: ["concepts", document_id, "page", page],
    async queryFn() {
      const params = { path: { document_id, page } };
      return (await body(api.GET("/api/documents/{document_id}/pages/{page}", { params })))
        .concepts;
    },
  });

export const concept = (concept_id: string) =>
  queryOptions({
    queryKey: ["concepts", "one", concept_id],
    queryFn: () =>
      body(api.GET("/api/concepts/{concept_id}", { params: { path: { concept_id } } })),
  });

export const graph = (id: string) =>
  queryOptions({
    queryKey: ["concepts", id, "graph"],
    queryFn: () => body(api.GET("/api/documents/{document_id}/graph", { params: of(id) })),
  });

export const corrections = (id: string) =>
  queryOptions({
    queryKey: ["concepts", id, "corrections"],
    queryFn: async () =>
      (await body(api.GET("/api/documents/{document_id}/corrections", { params: of(id) })))
        .corrections,
  });

export const grasp = (id: string) =>
  queryOptions({
    queryKey: ["history", id, "grasp"],
    queryFn: () => body(api.GET("/api/documents/{document_id}/grasp", { params: of(id) })),
  });

/** The steps of the reading paths to some concepts. */
export const paths = (id: string, conceptIds: string[]) =>
  queryOptions({
    queryKey: ["history", id, "paths", conceptIds],
    async queryFn() {
      const one = (concept_id: string) => {
        const params = { ...of(id), query: { concept_id } };
        return body(api.GET("/api/documents/{document_id}/path", { params }));
      };
      return (await Promise.all(conceptIds.map(one))).flatMap((path) => path.steps);
    },
  });

export const dueCards = (document_id: string | undefined, limit: number) =>
  body(api.GET("/api/cards/due", { params: { query: { document_id, limit } } }));

/** How many cards are due, without the cards. */
export const due = (id?: string) =>
  queryOptions({
    queryKey: ["history", "due", id],
    queryFn: () => dueCards(id, 0),
    refetchInterval: ({ state }) => !!state.data?.next_at && FALLING_DUE_MS,
  });

export const readiness = (id: string, page: number) =>
  queryOptions({
    queryKey: ["history", id, "readiness", page],
    gcTime: 0,
    queryFn: () =>
      body(
        api.GET("/api/documents/{document_id}/readiness", {
          params: { ...of(id), query: { page } },
        }),
      ),
  });

export const mindMap = (doc: Doc) =>
  queryOptions({
    queryKey: ["mindmap", doc.id, doc.stages.enrich],
    queryFn: () => body(api.GET("/api/documents/{document_id}/mindmap", { params: of(doc.id) })),
  });

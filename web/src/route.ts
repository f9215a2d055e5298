/** Where the app is. The address names the view, and the history entry holds the finer detail. */

import { signal } from "@preact/signals";

/** `offset` is a share of the page's height, and `seconds` a time in a lecture. */
export interface Spot {
  page: number;
  offset?: number;
  seconds?: number;
  /** Whether the transcript was scrolled away from that time. */
  wandered?: boolean;
}

/** One stay at a place in a document. A map that is opened over the page is the same stay. */
export interface Stay {
  id: string;
  spot?: Spot;
  quote?: string;
  /** Where the quote is, since `spot` moves on with the reader. */
  quotePage?: number;
  occurrence?: number;
  /** What the entry before this one shows, for the button that goes back. */
  from?: string;
  /** Whether the reader left for another document from the Buddy panel. */
  chatting?: boolean;
}

export type View = "page" | "mindmap" | "conceptmap";

/** What the concept map is drawn around. A chapter is named by its first page. */
export interface Subject {
  conceptId?: string;
  chapter?: number;
}

export interface ReadRoute extends Subject {
  name: "read";
  documentId: string;
  view: View;
  stay: Stay;
}

export type Route =
  | { name: "library"; query: string }
  | { name: "memory"; query: string }
  | { name: "progress" }
  | ReadRoute;

export const route = signal<Route>(current());
addEventListener("popstate", () => {
  route.value = current();
});

export function newStay(detail: Omit<Stay, "id"> = {}): Stay {
  return { id: crypto.randomUUID(), quotePage: detail.spot?.page, ...detail };
}

export function reading(documentId: string, detail?: Omit<Stay, "id">): ReadRoute {
  return { name: "read", documentId, view: "page", stay: newStay(detail) };
}

export function go(to: Route, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](stayOf(to), "", href(to));
  route.value = to;
}

/** Keep the reader's place in this history entry, for a reload or a return. */
export function remember(detail: Partial<Stay>): void {
  const here = route.peek();
  if (here.name !== "read") return;
  const stay = { ...here.stay, ...detail };
  history.replaceState(stay, "", href({ ...here, stay }));
}

export function href(to: Route): string {
  if (to.name === "progress") return "#/progress";
  if (to.name === "memory") return `#/memory${search({ q: to.query })}`;
  if (to.name === "library") return `#/${search({ q: to.query })}`;
  const view = to.view === "page" ? "" : `/${to.view}`;
  const detail = search({ page: to.stay.spot?.page, concept: to.conceptId, chapter: to.chapter });
  return `#/read/${to.documentId}${view}${detail}`;
}

function search(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

function stayOf(to: Route): Stay | null {
  return to.name === "read" ? to.stay : null;
}

function current(): Route {
  const [path = "", query] = location.hash.split("?");
  const [, name, documentId, view] = path.split("/");
  const values = new URLSearchParams(query);
  if (name === "progress") return { name };
  if (name === "memory") return { name, query: values.get("q") ?? "" };
  if (name !== "read" || !documentId) return { name: "library", query: values.get("q") ?? "" };
  const page = Number.parseInt(values.get("page") ?? "", 10);
  return {
    name,
    documentId,
    view: view === "mindmap" || view === "conceptmap" ? view : "page",
    conceptId: values.get("concept") ?? undefined,
    chapter: Number(values.get("chapter")) || undefined,
    stay: history.state ?? newStay({ spot: page > 0 ? { page } : undefined }),
  };
}

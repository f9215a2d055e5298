/** Where the app is. The address names the view, and the history entry holds the finer detail. */

import { signal } from "@preact/signals";
import { newId } from "./ids";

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

interface ReadRoute extends Subject {
  name: "read";
  documentId: string;
  view: View;
  stay: Stay;
}

/** `item` is a finding or a part of the page to go to. Days are in ISO 8601. */
export interface ProfileRoute {
  name: "profile";
  asOf?: string;
  item?: string;
}

/** With the space `other`, or else with an `earlier` day. */
export interface CompareRoute {
  name: "compare";
  asOf?: string;
  other?: string;
  earlier?: string;
}

export interface ReviewRoute {
  name: "review";
  documentId?: string;
}

/** A round of cards lasts as long as its stay, so Back returns to it and a link starts another. */
export interface RoundRoute {
  name: "round";
  documentId?: string;
  stay: Stay;
}

/** For the chapter that holds `page`. */
export interface ReadyRoute {
  name: "ready";
  documentId: string;
  page: number;
  stay: Stay;
}

export type Route =
  | { name: "library"; query: string }
  | { name: "memory"; query: string; record?: string }
  | { name: "progress" }
  | ReviewRoute
  | RoundRoute
  | ReadyRoute
  | ProfileRoute
  | CompareRoute
  | ReadRoute;

export const LIBRARY: Route = { name: "library", query: "" };

const DAY = /^\d{4}-\d\d-\d\d$/;

export const route = signal<Route>(routeAt(location.hash, history.state));
addEventListener("popstate", () => {
  route.value = routeAt(location.hash, history.state);
});

export function newStay(detail: Omit<Stay, "id"> = {}): Stay {
  return { id: newId(), quotePage: detail.spot?.page, ...detail };
}

export function reading(documentId: string, detail?: Omit<Stay, "id">): ReadRoute {
  return { name: "read", documentId, view: "page", stay: newStay(detail) };
}

export function reviewing(documentId?: string): RoundRoute {
  return { name: "round", documentId, stay: newStay() };
}

export function go(to: Route, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](stayOf(to), "", href(to));
  route.value = to;
}

/** Keep the reader's place in this history entry, for a reload or a return. */
export function remember(detail: Partial<Stay>): void {
  const here = route.peek();
  if (!("stay" in here)) return;
  const stay = { ...here.stay, ...detail };
  history.replaceState(stay, "", href({ ...here, stay }));
}

export function href(to: Route): string {
  if (to.name === "progress") return "#/progress";
  if (to.name === "review" || to.name === "round") {
    return `#/${to.name}${search({ document: to.documentId })}`;
  }
  if (to.name === "ready") return `#/ready/${to.documentId}${search({ page: to.page })}`;
  if (to.name === "memory") return `#/memory${search({ q: to.query, record: to.record })}`;
  if (to.name === "profile") return `#/profile${search({ as_of: to.asOf, item: to.item })}`;
  if (to.name === "compare") {
    return `#/compare${search({ as_of: to.asOf, other: to.other, earlier: to.earlier })}`;
  }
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
  return "stay" in to ? to.stay : null;
}

export function routeAt(hash: string, stay: Stay | null = null): Route {
  const [path = "", query] = hash.split("?");
  const [, name, documentId, view] = path.split("/");
  const values = new URLSearchParams(query);
  if (name === "progress") return { name };
  if (name === "memory") {
    return { name, query: values.get("q") ?? "", record: values.get("record") ?? undefined };
  }
  if (name === "profile" || name === "compare") return profileAt(name, values);
  const only = values.get("document") || undefined;
  if (name === "review") return { name, documentId: only };
  if (name === "round") return { name, documentId: only, stay: stay ?? newStay() };
  const page = Number.parseInt(values.get("page") ?? "", 10);
  if (name === "ready" && documentId) {
    return { name, documentId, page: page || 1, stay: stay ?? newStay() };
  }
  if (name !== "read" || !documentId) return { name: "library", query: values.get("q") ?? "" };
  return {
    name,
    documentId,
    view: view === "mindmap" || view === "conceptmap" ? view : "page",
    conceptId: values.get("concept") ?? undefined,
    chapter: Number(values.get("chapter")) || undefined,
    stay: stay ?? newStay({ spot: page > 0 ? { page } : undefined }),
  };
}

function profileAt(name: "profile" | "compare", values: URLSearchParams): Route {
  const asOf = dayIn(values.get("as_of"));
  if (name === "compare") {
    const other = values.get("other") || undefined;
    return { name, asOf, other, earlier: dayIn(values.get("earlier")) };
  }
  const item = values.get("item") ?? undefined;
  // A comparison's id names its two sides, and it has a view of its own.
  const [, own, kind, other, earlier] = item?.split(":") ?? [];
  if (kind !== "comparison") return { name, asOf, item };
  return { name: "compare", asOf, ...(other === own ? { earlier: dayIn(earlier) } : { other }) };
}

function dayIn(text?: string | null): string | undefined {
  // `Date` takes 31 February for a day in March.
  return text && DAY.test(text) && new Date(text).toJSON()?.startsWith(text) ? text : undefined;
}

/** The state of one open document, which the reader's parts share. */

import { batch, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { space } from "../api/space";
import type { Doc, Outline, Ref } from "../api/types";
import { Conversation } from "../buddy/conversation";
import { cited, clock, seconds } from "../format";
import {
  go,
  reading,
  remember,
  route,
  type Spot,
  type Stay,
  type Subject,
  type View,
} from "../route";
import { stored } from "../stored";
import { Session } from "./session";
import type { Surface } from "./surfaces/surface";

export type Panel = "contents" | "notes" | "concepts" | "buddy";

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];
const MAPS = { mindmap: "the mind map", conceptmap: "the concept map" };

/** At this width a panel covers the page. It is the same in the style sheets. */
const narrowScreen = matchMedia("(width < 48rem)");
export const narrow = signal(narrowScreen.matches);
narrowScreen.addEventListener("change", () => {
  narrow.value = narrowScreen.matches;
});

export function spotOf(ref: Ref): Spot {
  return { page: ref.page, seconds: ref.start_time ? seconds(ref.start_time) : undefined };
}

export class Reading {
  readonly doc: Signal<Doc>;
  readonly outline = signal<Outline | undefined>(undefined);
  readonly surface = signal<Surface | null>(null);
  readonly page = signal(1);
  readonly panel = signal<Panel | null>(null);
  readonly finding = signal(false);
  /** The highlight or note that is being edited. */
  readonly editing = signal<string | null>(null);
  readonly zoom: Signal<number>;
  /** Where the reader last was in this browser. Buddy's bookmark has only the page. */
  readonly lastSpot: Signal<Spot | null>;
  readonly session: Session;
  readonly conversation: Conversation;

  constructor(doc: Doc) {
    this.doc = signal(doc);
    this.zoom = stored(`zoom.${doc.kind === "pdf" ? doc.id : "text"}`, 1);
    this.lastSpot = stored<Spot | null>(`spot.${space}.${doc.id}`, null);
    this.session = new Session(doc.id);
    this.conversation = new Conversation(this.session);
  }

  get id(): string {
    return this.doc.peek().id;
  }

  get view(): View {
    return route.value.name === "read" ? route.value.view : "page";
  }

  label(page: number): string {
    return this.outline.value?.labels[page - 1] || String(page);
  }

  cite(page: number): string {
    return cited({ page, label: this.label(page) });
  }

  toggle(panel: Panel): void {
    this.panel.value = this.panel.value === panel ? null : panel;
  }

  stepZoom(by: number): void {
    this.zoom.value = ZOOMS[ZOOMS.indexOf(this.zoom.value) + by] ?? this.zoom.value;
  }

  /** Move within the document, leaving no way back. */
  turnTo(page: number): void {
    this.surface.value?.goTo({ page });
  }

  /** Open a place in any document, and mark a quote there. The browser's Back returns. */
  open(ref: Ref, quote?: string): void {
    this.jump({ spot: spotOf(ref), quote }, ref.document_id);
  }

  jump(to: Omit<Stay, "id" | "from">, documentId = this.id): void {
    const spot = this.keepPlace({
      chatting: documentId !== this.id && this.panel.value === "buddy",
    });
    const here = spot?.seconds && !spot.wandered ? clock(spot.seconds) : this.cite(this.page.value);
    const title = documentId === this.id ? "" : `${this.doc.value.title}, `;
    const from = this.view === "page" ? title + here : MAPS[this.view];
    batch(() => {
      if (narrow.value) this.panel.value = null;
      go(reading(documentId, { ...to, from }));
    });
  }

  show(view: View, { conceptId, chapter }: Subject = {}): void {
    const here = route.value;
    if (here.name !== "read") return;
    const stay = { id: here.stay.id, spot: this.keepPlace() };
    batch(() => {
      if (narrow.value || view !== "page") this.panel.value = null;
      go({ ...here, view, conceptId, chapter, stay });
    });
  }

  /** Note where the reader is, for a reload, a return or another day. */
  keepPlace(detail: Partial<Stay> = {}): Spot | undefined {
    const spot = this.surface.value?.spot();
    if (!spot) return;
    remember({ chatting: false, ...detail, spot });
    this.lastSpot.value = spot;
    return spot;
  }
}

export const ReadingContext = createContext<Reading | null>(null);

export function useReading(): Reading {
  return useContext(ReadingContext) as Reading;
}

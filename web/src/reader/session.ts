/** One sitting with a document: tells Buddy what the reader does, and holds what it answers. */

import { batch, type Signal, signal } from "@preact/signals";
import { refresh } from "../api/cache";
import { api, body } from "../api/client";
import { Problem } from "../api/problem";
import { space } from "../api/space";
import type { Assist, ReaderState, Signal as Report } from "../api/types";
import { stored } from "../stored";

/** After a longer break, reading on is a new session. */
const BREAK_MS = 30 * 60_000;

/** Help for `page`. It is kept until it is answered, so it can be followed to another page. */
export interface Offer {
  assist: Assist;
  page: number;
}

function endSession(session_id: string) {
  return body(api.POST("/api/sessions/{session_id}/end", { params: { path: { session_id } } }));
}

export class Session {
  readonly latest = signal<ReaderState | null>(null);
  readonly offer: Signal<Offer | null>;
  #id: Promise<string> | null = null;
  #hasEnded = false;
  #lastActive = Date.now();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly documentId: string) {
    this.offer = stored<Offer | null>(`offer.${space}.${documentId}`, null, "sessionStorage");
  }

  id(): Promise<string> {
    this.#id ??= this.#resumeOrStart().catch((error) => {
      this.#id = null;
      throw error;
    });
    return this.#id;
  }

  /** Note a sign of life. The first after a long break lets go of the old session. */
  touch(): void {
    if (Date.now() - this.#lastActive > BREAK_MS) this.#id = null;
    this.#lastActive = Date.now();
  }

  get isOnABreak(): boolean {
    return this.#hasEnded || Date.now() - this.#lastActive > BREAK_MS;
  }

  /** Signals go one at a time, so that they arrive in order. */
  send(event: Report["event"], page: number, concept_id?: string): Promise<ReaderState> {
    const report = { event, page, concept_id, at: new Date().toISOString() };
    const sent = this.#queue.then(() => this.#deliver(report));
    this.#queue = sent.catch(() => null);
    return sent;
  }

  /** Gives the session's summary, if one had begun. A signal after this would start another. */
  async end(): Promise<string | undefined> {
    this.#hasEnded = true;
    await this.#queue;
    this.offer.value = null;
    const id = await this.#id;
    return id ? (await endSession(id)).summary : undefined;
  }

  async #deliver(report: Omit<Report, "session_id">): Promise<ReaderState> {
    const post = async () =>
      body(
        api.POST("/api/state", {
          body: { ...report, session_id: await this.id() },
          keepalive: report.event === "hidden",
        }),
      );
    const reply = await post().catch((error) => {
      // Another tab may have ended the session.
      if (!(error instanceof Problem && error.status === 409)) throw error;
      this.#id = null;
      return post();
    });
    batch(() => {
      this.latest.value = reply;
      if (reply.assist) this.offer.value = { assist: reply.assist, page: report.page };
    });
    if (reply.assist || report.event === "understood") refresh("history");
    return reply;
  }

  async #resumeOrStart(): Promise<string> {
    const { bookmarks } = await body(api.GET("/api/bookmarks"));
    const last = bookmarks.find((each) => each.document_id === this.documentId);
    if (last?.session_id) {
      if (Date.now() - Date.parse(last.at) < BREAK_MS) return last.session_id;
      await endSession(last.session_id);
      this.offer.value = null;
    }
    const start = { document_id: this.documentId, at: new Date().toISOString() };
    return (await body(api.POST("/api/sessions", { body: start }))).id;
  }
}

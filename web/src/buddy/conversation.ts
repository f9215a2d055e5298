/** The questions of one open document. They go on while the panel is closed. */

import { type Signal, signal } from "@preact/signals";
import { mayWrite } from "../api/access";
import { refresh } from "../api/cache";
import { api } from "../api/client";
import { follow } from "../api/events";
import { space } from "../api/space";
import type { Answer } from "../api/types";
import type { Offer, Session } from "../reader/session";
import { stored } from "../stored";
import { messageOf } from "../ui/telling";

export const MAX_QUESTION_CHARS = 8000;
const CUT_OFF = "The answer was cut off.";

/** `text` is the answer so far. In the end there is an `answer` or an `error`. */
export interface Exchange {
  at: number;
  question: string;
  text: string;
  answer?: Answer;
  error?: string;
}

export class Conversation {
  readonly exchanges = signal<Exchange[]>([]);
  readonly draft: Signal<string>;
  readonly focusRequests = signal(0);
  /** Whether "Where am I?" is on show. */
  readonly locating = signal(false);
  /** Whether "I'm stuck" is awaiting its help, or why none came. */
  readonly helping = signal<{ waiting: boolean; excuses: string[] } | null>(null);
  /** An offer that a question has come after. It is folded, to leave the answer room. */
  readonly setAside = signal<Offer | null>(null);
  #answering: AbortController | null = null;

  constructor(readonly session: Session) {
    this.draft = stored(`question.${space}.${session.documentId}`, "", "sessionStorage");
  }

  get isBusy(): boolean {
    return this.exchanges.value.some((each) => !each.answer && !each.error);
  }

  async ask(question: string, page: number): Promise<void> {
    const earlier = this.exchanges.value.filter(
      (each) => !each.error || each.question !== question,
    );
    let exchange: Exchange = { at: Date.now(), question, text: "" };
    const update = (change: Partial<Exchange>) => {
      exchange = { ...exchange, ...change };
      this.exchanges.value = [...earlier, exchange];
    };
    update({});
    this.setAside.value = this.session.offer.value;
    this.#answering = new AbortController();
    const { signal } = this.#answering;
    try {
      // Without a session, Buddy has to be told the book and the earlier questions.
      const place = mayWrite.value
        ? { session_id: await this.session.id() }
        : { document_id: this.session.documentId, prev: earlier.map((each) => each.question) };
      const body = { message: question, page, ...place, stream: true };
      await follow<{ delta: { text: string }; reset: unknown; answer: Answer }>(
        api.POST("/api/chat", { body, parseAs: "stream", signal }),
        {
          delta: ({ text }) => update({ text: exchange.text + text }),
          reset: () => update({ text: "" }),
          answer: (answer) => update({ answer, text: answer.answer }),
        },
      );
      if (!exchange.answer) update({ error: CUT_OFF });
      refresh("concepts");
    } catch (error) {
      const lost = error instanceof TypeError;
      update({ error: signal.aborted ? "Stopped." : lost ? CUT_OFF : messageOf(error) });
    }
  }

  stop(): void {
    this.#answering?.abort();
  }
}

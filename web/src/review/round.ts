/** One run through some cards, with the walks that its misses lead to. */

import { signal } from "@preact/signals";
import { refresh } from "../api/cache";
import { api, body } from "../api/client";
import { Problem } from "../api/problem";
import { space } from "../api/space";
import type { Card, Grade, Review } from "../api/types";
import { newId } from "../ids";
import { stored } from "../stored";

/** The card on show. `key` makes an answer that is sent twice count once. */
export interface Turn {
  card: Card;
  key: string;
  /** What the reader typed or chose. */
  said?: string;
  revealed?: boolean;
  /** Why Buddy could not mark it. */
  unmarked?: string;
  review?: Review;
}

interface State {
  stayId: string;
  cards: Card[];
  past: Turn[];
  turn: Turn | null;
  isOver: boolean;
}

// So that a look at the book, or a reload, comes back to the same card.
const kept = stored<State | null>(`round.${space}`, null, "sessionStorage");

export class Round {
  readonly busy = signal(false);
  readonly error = signal<unknown>(null);
  readonly #state;

  /** `deal` gives the cards. If `untilNoneAreNew`, it is asked again each time that they run out. */
  constructor(
    stayId: string,
    private readonly deal: () => Promise<Card[]>,
    private readonly untilNoneAreNew = false,
  ) {
    const last = kept.peek();
    this.#state = signal<State>(
      last?.stayId === stayId ? last : { stayId, cards: [], past: [], turn: null, isOver: false },
    );
  }

  get turn(): Turn | null {
    return this.#state.value.turn;
  }

  get isOver(): boolean {
    return this.#state.value.isOver;
  }

  get reviews(): Review[] {
    return this.#turns.flatMap((each) => each.review ?? []);
  }

  /** A walk's cards are beside the count, since nobody knows how many there will be. */
  get progress(): { at: number; of: number } {
    const of = this.#state.value.cards.length;
    return { at: of - this.#unasked(this.#state.value.cards).length, of };
  }

  /** The miss in this round that the walk has come back to. Its answer has just been shown. */
  get missedBefore(): Review | undefined {
    const id = this.turn?.review?.next?.concept_id;
    return this.reviews.find((each) => each.card.concept_id === id && !each.passed);
  }

  /** The walk's next card. */
  get earlier(): Card | undefined {
    return (!this.missedBefore && this.turn?.review?.next) || undefined;
  }

  reveal(): void {
    this.#note({ revealed: true });
  }

  answer(said: string): Promise<void> {
    return this.#doing(async () => {
      this.#note({ said });
      await this.#send({ answer: said }).catch((error) => {
        if (!(error instanceof Problem && error.status === 409)) throw error;
        this.#note({ revealed: true, unmarked: error.message });
      });
    });
  }

  rate(rating: Grade): Promise<void> {
    return this.#doing(() => this.#send({ rating }));
  }

  overrule({ id }: Review): Promise<void> {
    const request = { params: { path: { review_id: id } }, body: { rating: "good" as const } };
    return this.#doing(async () =>
      this.#marked(await body(api.PATCH("/api/reviews/{review_id}", request))),
    );
  }

  /** Go to this card, or else to the next one that has not been asked. */
  advance(to?: Card): Promise<void> {
    return this.#doing(async () => {
      let { cards } = this.#state.value;
      const hasRunOut = !to && this.#unasked(cards).length === 0;
      if (hasRunOut && (cards.length === 0 || this.untilNoneAreNew)) {
        cards = [...cards, ...this.#unasked(await this.deal())];
      }
      this.#show(to ?? this.#unasked(cards)[0], cards);
    });
  }

  end(): void {
    if (!this.busy.value) this.#show(undefined, this.#state.value.cards);
  }

  get #turns(): Turn[] {
    const { past, turn } = this.#state.value;
    return turn ? [...past, turn] : past;
  }

  /** A walk's card that was left unanswered may still come up in its own turn. */
  #unasked(cards: Card[]): Card[] {
    const asked = this.#turns.filter((each) => each.review || !each.card.walk_id);
    return cards.filter((card) => !asked.some((each) => each.card.concept_id === card.concept_id));
  }

  #show(card: Card | undefined, cards: Card[]): void {
    const turn = card ? { card, key: newId() } : null;
    this.#change({ cards, past: this.#turns, turn, isOver: !turn });
  }

  async #send(given: { answer: string } | { rating: Grade }): Promise<void> {
    const { card, key } = this.turn as Turn;
    const { concept_id, kind, walk_id } = card;
    const params = { header: { "idempotency-key": key } };
    const attempt = { concept_id, kind, walk_id, ...given };
    this.#marked(await body(api.POST("/api/reviews", { params, body: attempt })));
  }

  #marked(review: Review): void {
    this.#note({ review });
    refresh("history", "concepts");
  }

  #note(news: Partial<Turn>): void {
    this.#change({ turn: { ...(this.turn as Turn), ...news } });
  }

  #change(news: Partial<State>): void {
    this.#state.value = { ...this.#state.value, ...news };
    kept.value = this.#state.value;
  }

  async #doing(work: () => Promise<void>): Promise<void> {
    if (this.busy.value) return;
    this.busy.value = true;
    this.error.value = null;
    try {
      await work();
    } catch (error) {
      this.error.value = error;
    } finally {
      this.busy.value = false;
    }
  }
}

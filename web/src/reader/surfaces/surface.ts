/** A scrolling column of pages, whatever draws them. */

import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Spot } from "../../route";

/** The page that crosses this share of the height is the one being read. */
const READING_LINE = 0.35;
/** A page that was gone to stays the present one until the reader has scrolled this far. */
const PINNED_PIXELS = 40;
const MARGIN_PIXELS = 12;

export interface Playback {
  /** The player's time, and the page that is spoken then. */
  position: ReadonlySignal<{ page: number; seconds: number } | undefined>;
  playing: ReadonlySignal<boolean>;
  following: ReadonlySignal<boolean>;
  seek(spot: Spot): void;
}

export interface Pages {
  count: number;
  /** The element that takes up a page's room. */
  box(page: number): HTMLElement;
  /** The element that holds its text, if that is drawn. */
  text(page: number): HTMLElement | null;
  /** The text of any page, drawn or not. */
  read(page: number): Promise<string>;
  /** Give a page and its neighbours their true height, where that is a guess until they are seen. */
  layOut?(page: number): void;
  player?: Playback;
}

export class Surface {
  /** Rises whenever text is drawn or moved. */
  readonly drawn = signal(0);
  /** Rises whenever the reader's place moves. */
  readonly moved = signal(0);
  readonly #until = new AbortController();
  #pinnedAt: number | null = null;
  #revealed: Range | Element | null = null;

  constructor(
    readonly scroller: HTMLElement,
    readonly pages: Pages,
    readonly page: Signal<number>,
  ) {
    scroller.addEventListener("scroll", () => this.#track(), { signal: this.#until.signal });
  }

  spot(): Spot {
    const page = this.page.peek();
    const box = this.pages.box(page).getBoundingClientRect();
    const offset = (this.#frame.top + MARGIN_PIXELS - box.top) / (box.height || 1);
    const { player } = this.pages;
    const seconds = player?.position.peek()?.seconds;
    return { page, offset, seconds, wandered: player && !player.following.peek() };
  }

  /** Whether the reader has come as far as something on a page. */
  hasReached(what: Range | Element): boolean {
    const line = this.#revealed?.getBoundingClientRect().bottom || this.#line;
    return what.getBoundingClientRect().top <= line;
  }

  goTo(spot: Spot): void {
    const page = Math.min(Math.max(1, spot.page), this.pages.count);
    this.scrollTo({ ...spot, page });
    this.pages.player?.seek({ ...spot, page });
  }

  scrollTo({ page, offset = 0 }: Spot): void {
    this.pages.layOut?.(page);
    this.#revealed = null;
    const box = this.pages.box(page).getBoundingClientRect();
    this.#move(page, box.top + offset * box.height - this.#frame.top - MARGIN_PIXELS);
  }

  /** Bring something on a page into easy view, if it is not there already. */
  reveal(page: number, what: Range | Element): void {
    this.pages.layOut?.(page);
    this.#revealed = what;
    const [box, frame] = [what.getBoundingClientRect(), this.#frame];
    const visible = box.top >= frame.top && box.bottom <= frame.top + frame.height * 0.75;
    this.#move(page, visible ? 0 : box.top - frame.top - frame.height * 0.25);
    if (box.left < frame.left || box.left > frame.right) {
      this.scroller.scrollLeft += box.left - frame.left - MARGIN_PIXELS;
    }
  }

  /** The pages that are drawn, from some way before the present one to some way after. */
  near(reach: number): [number, HTMLElement][] {
    const first = Math.max(1, this.page.value - reach);
    const last = Math.min(this.pages.count, this.page.value + reach);
    return Array.from({ length: last - first + 1 }, (_, n) => first + n).flatMap((page) => {
      const text = this.pages.text(page);
      return text ? [[page, text] as [number, HTMLElement]] : [];
    });
  }

  close(): void {
    this.#until.abort();
  }

  get #frame(): DOMRect {
    return this.scroller.getBoundingClientRect();
  }

  get #line(): number {
    const { top, height } = this.#frame;
    return top + Math.min(this.scroller.scrollTop, height * READING_LINE);
  }

  #arrive(page: number): void {
    batch(() => {
      this.page.value = page;
      this.moved.value = this.moved.peek() + 1;
    });
  }

  #move(page: number, by: number): void {
    this.scroller.scrollTop += by;
    this.#pinnedAt = this.scroller.scrollTop;
    this.#arrive(page);
  }

  #track(): void {
    const { scrollTop } = this.scroller;
    if (this.#pinnedAt !== null && Math.abs(scrollTop - this.#pinnedAt) < PINNED_PIXELS) return;
    this.#pinnedAt = null;
    this.#revealed = null;
    const line = this.#line;
    let [low, high] = [1, this.pages.count];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.pages.box(middle).getBoundingClientRect().top <= line) low = middle;
      else high = middle - 1;
    }
    this.#arrive(low);
  }
}

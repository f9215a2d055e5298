/** Finds words among the text nodes of a page, however the page breaks, spaces or spells them. */

/** What a search overlooks: spaces, hyphens, accents and the kind of quotation mark. */
const OVERLOOKED = /[\s\p{Pd}\u00ad\p{M}\p{Cf}\p{Cc}]/gu;
/** The parser repairs a PDF's symbols and pdf.js does not, so a quote may agree only in these. */
const NOT_A_LETTER = /[^\p{L}\p{N}]/gu;
const ANCHOR_CHARS = 14;

export function fold(text: string, dropped = OVERLOOKED): string {
  const plain = text.normalize("NFKD").toLowerCase().replaceAll("ς", "σ");
  return plain.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(dropped, "");
}

export function positions(folded: string, needle: string): number[] {
  const found = [];
  for (
    let at = folded.indexOf(needle);
    needle && at >= 0;
    at = folded.indexOf(needle, at + needle.length)
  ) {
    found.push(at);
  }
  return found;
}

export function textNodes(root: Node): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/** An element's text, folded, with the place that each of its characters came from. */
class Folded {
  text = "";
  readonly #places: [node: Text, start: number, end: number][] = [];

  constructor(root: Element, dropped: RegExp) {
    const known = new Map<string, string>();
    for (const node of textNodes(root)) {
      let offset = 0;
      for (const letter of node.data) {
        const folded = known.get(letter) ?? fold(letter, dropped);
        known.set(letter, folded);
        for (let n = 0; n < folded.length; n++)
          this.#places.push([node, offset, offset + letter.length]);
        this.text += folded;
        offset += letter.length;
      }
    }
  }

  range(start: number, end: number): Range {
    const [first, last] = [this.#places[start], this.#places[end - 1]];
    const range = new Range();
    if (first && last) {
      range.setStart(first[0], first[1]);
      range.setEnd(last[0], last[2]);
    }
    return range;
  }
}

const foldedPages = new WeakMap<Element, Folded>();

export function findAll(root: Element, words: string): Range[] {
  const page = foldedPages.get(root) ?? new Folded(root, OVERLOOKED);
  foldedPages.set(root, page);
  const needle = fold(words);
  return positions(page.text, needle).map((at) => page.range(at, at + needle.length));
}

/** Find a quote exactly if possible, and else by the first and the last stretches of it that match. */
export function findQuote(root: Element, quote: string, occurrence = 0): Range | undefined {
  const exact = findAll(root, quote);
  if (exact.length) return exact[occurrence] ?? exact[0];
  const [page, needle] = [new Folded(root, NOT_A_LETTER), fold(quote, NOT_A_LETTER)];
  const size = Math.min(ANCHOR_CHARS, needle.length);
  const anchors = [];
  for (let from = 0; size && from + size <= needle.length; from++) {
    const found = positions(page.text, needle.slice(from, from + size));
    if (found.length === 1) anchors.push({ from, at: found[0] as number });
  }
  const middle = anchors[Math.floor(anchors.length / 2)];
  const agreeing = anchors.filter(
    ({ at }) => middle && Math.abs(at - middle.at) < 2 * needle.length,
  );
  const [first, last] = [agreeing[0], agreeing.at(-1)];
  if (!first || !last || last.at < first.at) return undefined;
  const end = last.at + needle.length - last.from;
  return page.range(Math.max(0, first.at - first.from), Math.min(page.text.length, end));
}

/** Find a term where it is a word of its own, or its plural. */
export function findTerm(root: Element, name: string): Range[] {
  return findAll(root, name).filter((range) => {
    const before = (range.startContainer as Text).data.slice(0, range.startOffset);
    const after = (range.endContainer as Text).data.slice(range.endOffset);
    const joined = /\p{sc=Latin}$/u.test(before) || !/^(e?s)?(?!\p{sc=Latin})/u.test(after);
    return !joined || /\p{sc=Han}/u.test(name);
  });
}

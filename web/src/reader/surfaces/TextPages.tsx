/** Any book but a PDF, typeset from the parsed blocks. None of its markup reaches the page. */

import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import type { Block, Page, Section } from "../../api/types";
import { languageOf, slicer, useTextSurface } from "./useTextSurface";

const TAGS = { bold: "strong", italic: "em", code: "code" };
const MARKED_ITEM = /^(\(?\w{1,3}[.)]|[-*•–]) /;
/** A row whose last cell is empty has lost its last space. */
const CELL_BORDER = / \|(?: |$)/;
/** In a longer document the browser lays out only what is near, and the scroll bar is a guess. */
const MANY_PAGES = 150;

export function TextPages({ pages, sections }: { pages: Page[]; sections: Section[] }) {
  const scroller = useTextSurface(pages);
  const leaves = useMemo(() => {
    const levels = new Map(sections.map((each) => [`${each.page} ${each.offset}`, each.level]));
    const level = (page: Page, block: Block) =>
      levels.get(`${page.number} ${block.start}`) ?? (page.number + block.start === 1 ? 0 : 3);
    return pages.map((page) => (
      <div key={page.number} class="leaf">
        <span class="folio" aria-hidden="true">
          {page.label}
        </span>
        <div class="text">
          {page.blocks.map((block) => typeset(page, block, level(page, block)))}
        </div>
      </div>
    ));
  }, [pages, sections]);
  return (
    <section ref={scroller} class="scroller" aria-label="Pages" tabIndex={0}>
      <article class={pages.length > MANY_PAGES ? "book long" : "book"} lang={languageOf(pages)}>
        {leaves}
      </article>
    </section>
  );
}

function typeset(page: Page, block: Block, level: number): ComponentChildren {
  const text = slicer(page)(block.start, block.end);
  switch (block.kind) {
    case "heading":
      return h(`h${Math.min(6, Math.max(2, level + 1))}`, { class: level ? "" : "title" }, text);
    case "code":
      return <pre class="code">{text}</pre>;
    case "other":
      return table(text) ?? <pre>{text}</pre>;
    case "item":
      return <p class={MARKED_ITEM.test(text) ? "item" : "item bullet"}>{styled(page, block)}</p>;
    default:
      return <p class={block.kind}>{styled(page, block)}</p>;
  }
}

function styled(page: Page, block: Block): ComponentChildren {
  const slice = slicer(page);
  const runs = page.emphasis.filter((run) => run.start < block.end && run.end > block.start);
  const inside = runs.flatMap((run) => [run.start, run.end]);
  const cuts = [...new Set(inside.filter((at) => at > block.start && at < block.end))];
  return [block.start, ...cuts.sort((a, b) => a - b)].map((start, n, starts) =>
    runs
      .filter((run) => run.start <= start && start < run.end)
      .reduce<ComponentChildren>(
        (inner, run) => h(TAGS[run.style], null, inner),
        slice(start, starts[n + 1] ?? block.end),
      ),
  );
}

function table(text: string): ComponentChildren {
  const [head = [], ...rows] = text.split("\n").map((line) => line.split(CELL_BORDER));
  if (head.length < 2 || rows.length === 0) return null;
  const row = (cells: string[], tag: string) =>
    h("tr", null, ...cells.map((cell) => h(tag, null, cell)));
  return (
    <table>
      <thead>{row(head, "th")}</thead>
      <tbody>{rows.map((cells) => row(cells, "td"))}</tbody>
    </table>
  );
}

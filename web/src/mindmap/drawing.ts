/** A mind map drawn by markmap, whose labels are buttons that open their source. */

import type { INode, IPureNode } from "markmap-common";
import { Markmap } from "markmap-view";
import type { MindMap } from "../api/types";
import { cited } from "../format";

export type MapNode = MindMap["nodes"][number];

const COLOURS = [
  "#3f8f82",
  "#c07a3a",
  "#6d83c4",
  "#b9647e",
  "#7f9a3f",
  "#8e6fb8",
  "#3f93b5",
  "#b08f2e",
];
const ROOT_COLOUR = "#8a867c";
const ANIMATION_MS = 250;
const LABEL_WIDTH = 340;
/** Any smaller and the labels could not be read, so a large map is panned instead. */
const SMALLEST_FIT = 0.62;

export class Drawing {
  readonly #markmap: Markmap;
  readonly #until = new AbortController();
  readonly #nodes: Map<string, MapNode>;

  constructor(
    readonly svg: SVGSVGElement,
    readonly map: MindMap,
    open: (node: MapNode) => void,
  ) {
    this.#nodes = new Map(map.nodes.map((node) => [node.id, node]));
    this.#markmap = new Markmap(svg, {
      embedGlobalCSS: false,
      duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : ANIMATION_MS,
      maxWidth: Math.min(LABEL_WIDTH, svg.clientWidth * 0.55),
      maxInitialScale: 1.1,
      spacingHorizontal: 48,
      spacingVertical: 6,
      color: (node) => node.payload?.colour as string,
      lineWidth: () => 1.5,
    });
    const on = <Name extends keyof SVGElementEventMap>(
      name: Name,
      handle: (node: INode, event: SVGElementEventMap[Name]) => void,
    ) =>
      svg.addEventListener(
        name,
        (event) => {
          const node = this.#drawn((event.target as Element).closest("button")?.dataset.node);
          if (node) handle(node, event);
        },
        this.#until,
      );
    on("click", (node) => open(this.#nodes.get(node.payload?.id as string) as MapNode));
    on("focusin", (node, { target }) => {
      if ((target as Element).matches(":focus-visible")) this.#markmap.ensureVisible(node);
    });
    on("keydown", (node, event) => {
      const wanted = { ArrowLeft: true, ArrowRight: false }[event.key];
      if (wanted === undefined || !node.children.length) return;
      event.preventDefault();
      if (wanted !== !!node.payload?.fold) this.#markmap.toggleNode(node);
    });
  }

  /** Show so many levels under the title. */
  async unfold(levels: number): Promise<void> {
    await this.#markmap.setData(treeOf(this.map, levels));
    await this.fit(SMALLEST_FIT);
  }

  async fit(atLeast = 0): Promise<void> {
    const { x1, x2, y1, y2 } = this.#markmap.state.rect;
    const scale = Math.min(this.svg.clientWidth / (x2 - x1), this.svg.clientHeight / (y2 - y1));
    await this.#markmap.fit();
    if (scale < atLeast) await this.#markmap.rescale(atLeast / scale);
  }

  zoom(by: number): void {
    this.#markmap.rescale(by);
  }

  close(): void {
    this.#until.abort();
    this.#markmap.destroy();
  }

  #drawn(id: string | undefined, from = this.#markmap.state.data): INode | undefined {
    if (!id || !from || from.payload?.id === id) return id ? from : undefined;
    return from.children.map((child) => this.#drawn(id, child)).find(Boolean);
  }
}

/** The nodes come in outline order, so each one's parent is the last that was one level up. */
function treeOf(map: MindMap, levels: number): IPureNode | undefined {
  const ancestors: IPureNode[] = [];
  for (const node of map.nodes) {
    const parent = ancestors[node.depth - 1];
    const own = COLOURS[(parent?.children.length ?? 0) % COLOURS.length];
    const colour = node.depth === 1 ? own : (parent?.payload?.colour ?? ROOT_COLOUR);
    const payload = { id: node.id, colour, fold: Number(node.depth >= levels) };
    const made = { content: labelOf(node), children: [], payload };
    parent?.children.push(made);
    ancestors[node.depth] = made;
  }
  return ancestors[0];
}

/** markmap takes HTML, so the label is built as elements, and its words are only ever text. */
function labelOf({ id, label, depth, source_refs: [ref] }: MapNode): string {
  const element = document.createElement(ref ? "button" : "span");
  element.className = `label depth-${depth}`;
  element.dataset.node = id;
  element.textContent = label;
  if (ref) {
    const place = document.createElement("small");
    place.textContent = ref.start_time ?? cited(ref);
    element.append(" ", place);
  }
  return element.outerHTML;
}

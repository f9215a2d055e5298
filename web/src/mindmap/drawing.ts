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
const SMALLEST_FIT = 0.75;
const MARGIN_PIXELS = 8;

/** How a map was left: what was folded, and how it was panned and zoomed. */
interface Arrangement {
  labels: string;
  levels: number;
  folded: Set<unknown>;
  transform: unknown;
}

/** By document, so that a reader who opens a point and comes back finds the map as it was. */
const arrangements = new Map<string, Arrangement>();

export class Drawing {
  readonly #markmap: Markmap;
  readonly #until = new AbortController();
  readonly #nodes: Map<string, MapNode>;
  /** Set once the map is drawn and in place. */
  #levels = 0;

  constructor(
    readonly documentId: string,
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
      scrollForPan: true,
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
          const id = (event.target as Element).closest("button")?.dataset.node;
          const node = this.#all().find((each) => each.payload?.id === id);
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

  /** Draw the map as it was left, if it is still the same map at the same level. */
  async open(levels: number): Promise<void> {
    const left = arrangements.get(this.documentId);
    if (left?.labels !== this.#labels || left.levels !== levels) return this.unfold(levels);
    this.#markmap.svg.call(this.#markmap.zoom.transform, left.transform);
    await this.#markmap.setData(treeOf(this.map, ({ id }) => left.folded.has(id)));
    this.#levels = levels;
  }

  /** Show so many levels under the title. */
  async unfold(levels: number): Promise<void> {
    this.#levels = 0;
    await this.#markmap.setData(treeOf(this.map, ({ depth }) => depth >= levels));
    await this.fit(SMALLEST_FIT);
    this.#levels = levels;
  }

  /** A map that cannot fit at the least scale is shown from its title on. */
  async fit(atLeast = 0): Promise<void> {
    const { state, svg, zoom } = this.#markmap;
    const { x1, x2, y1, y2 } = state.rect;
    const { clientWidth: width, clientHeight: height } = this.svg;
    if (Math.min(width / (x2 - x1), height / (y2 - y1)) >= atLeast) return this.#markmap.fit();
    const left = Math.max(MARGIN_PIXELS, (width - (x2 - x1) * atLeast) / 2);
    zoom.scaleTo(svg, atLeast);
    zoom.translateTo(svg, x1, (y1 + y2) / 2, [left, height / 2]);
  }

  zoom(by: number): void {
    this.#markmap.rescale(by);
  }

  close(): void {
    const folded = this.#all().filter((node) => node.payload?.fold);
    arrangements.set(this.documentId, {
      labels: this.#labels,
      levels: this.#levels,
      folded: new Set(folded.map((node) => node.payload?.id)),
      transform: this.#markmap.svg.property("__zoom"),
    });
    this.#until.abort();
    this.#markmap.destroy();
  }

  get #labels(): string {
    return this.map.nodes.map((node) => `${node.id} ${node.label}`).join("\n");
  }

  #all(from = this.#markmap.state.data): INode[] {
    return from ? [from, ...from.children.flatMap((child) => this.#all(child))] : [];
  }
}

/** The nodes come in outline order, so each one's parent is the last that was one level up. */
function treeOf(map: MindMap, isFolded: (node: MapNode) => boolean): IPureNode | undefined {
  const ancestors: IPureNode[] = [];
  for (const node of map.nodes) {
    const parent = ancestors[node.depth - 1];
    const own = COLOURS[(parent?.children.length ?? 0) % COLOURS.length];
    const colour = node.depth === 1 ? own : (parent?.payload?.colour ?? ROOT_COLOUR);
    const payload = { id: node.id, colour, fold: Number(isFolded(node)) };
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

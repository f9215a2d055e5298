/** Draws a neighbourhood in layers, with what comes first at the top. */

import dagre from "@dagrejs/dagre";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useReading } from "../reader/reading";
import type { Neighbourhood, Node } from "./neighbourhood";

export const STANDINGS = {
  understood: "Understood",
  troubled: "Gave you trouble",
  read: "Read",
  unread: "Not read yet",
};

const NODE = { width: 140, height: 54 };
const SPACING = { nodesep: 16, ranksep: 32, edgesep: 10, marginx: 16, marginy: 20 };

interface LayersProps {
  shown: Neighbourhood;
  subjects: Set<string>;
  /** Each concept's step on the reading path, from 1. */
  steps: Map<string, number>;
  standing: (node: Node) => keyof typeof STANDINGS;
  selected: string;
  select: (id: string) => void;
}

export function Layers({ shown, subjects, steps, standing, selected, select }: LayersProps) {
  const reading = useReading();
  const { width, height, boxes, lines } = useMemo(() => laidOut(shown), [shown]);
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = sheet.current?.parentElement;
    const subject = boxes.find(({ node }) => node.id === selected);
    if (frame && subject) frame.scrollLeft = subject.x - frame.clientWidth / 2;
  }, [boxes]);
  const marked = (id: string) => steps.has(id) || subjects.has(id);
  return (
    <div ref={sheet} class="layers" style={{ width: `${width}px`, height: `${height}px` }}>
      <svg width={width} height={height} aria-hidden="true">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {lines.map(({ from, to, path }) => (
          <path
            key={`${from} ${to}`}
            class={steps.has(from) && marked(to) ? "link on-path" : "link"}
            d={path}
            marker-end="url(#arrow)"
          />
        ))}
      </svg>
      {boxes.map(({ node, x, y }) => (
        <button
          key={node.id}
          type="button"
          class={`node ${standing(node)} ${subjects.has(node.id) ? "subject" : ""}`}
          style={{
            left: `${x - NODE.width / 2}px`,
            top: `${y - NODE.height / 2}px`,
            width: `${NODE.width}px`,
            height: `${NODE.height}px`,
          }}
          title={node.name}
          aria-pressed={node.id === selected}
          onClick={() => select(node.id)}
          onDblClick={() => reading.show("conceptmap", { conceptId: node.id })}
        >
          <span class="name">{node.name}</span>
          <small>
            {reading.cite(node.page)}
            <span class="unseen">, {STANDINGS[standing(node)]}</span>
          </small>
          {steps.has(node.id) && (
            <span class="step">
              <span class="unseen">Step </span>
              {steps.get(node.id)}
            </span>
          )}
        </button>
      ))}
    </div>
  );
}

function laidOut({ nodes, links }: Neighbourhood) {
  const graph = new dagre.graphlib.Graph().setGraph({ ...SPACING });
  for (const node of nodes) graph.setNode(node.id, { ...NODE });
  for (const [from, to] of links) graph.setEdge(from, to, {});
  dagre.layout(graph);
  const at = (id: string): Point => graph.node(id);
  const boxes = nodes.map((node) => ({ node, x: at(node.id).x, y: at(node.id).y }));
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes: boxes.sort((a, b) => a.y - b.y || a.x - b.x),
    lines: links.map(([from, to]) => {
      const edge = NODE.height / 2;
      // A link that passes a layer goes straight down through the gap that was left for it.
      const gaps = (graph.edge(from, to).points as Point[])
        .filter((point) => boxes.some((box) => Math.abs(box.y - point.y) < 1))
        .filter(({ y }) => y > at(from).y + edge && y < at(to).y - edge)
        .flatMap(({ x, y }) => [
          { x, y: y - edge },
          { x, y: y + edge },
        ]);
      const ends = [
        { ...at(from), y: at(from).y + edge },
        { ...at(to), y: at(to).y - edge - 1 },
      ] as const;
      return { from, to, path: curveThrough([ends[0], ...gaps, ends[1]]) };
    }),
  };
}

interface Point {
  x: number;
  y: number;
}

function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, n) => {
      const last = points[n - 1];
      return last
        ? `C${last.x} ${(last.y + y) / 2} ${x} ${(last.y + y) / 2} ${x} ${y}`
        : `M${x} ${y}`;
    })
    .join("");
}

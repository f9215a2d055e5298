/** Chooses the few concepts that are worth drawing around a concept or a chapter. */

import type { Graph, Outline } from "../api/types";

export type Node = Graph["concepts"][number];

interface Chapter {
  title: string;
  first: number;
  last: number;
}

/** A link runs from a prerequisite to what needs it. */
export interface Neighbourhood {
  nodes: Node[];
  links: [from: string, to: string][];
}

const MOST_NODES = 18;
const MOST_OF_A_CHAPTER = 7;
const MOST_DEPENDANTS = 4;
/** How many prerequisites each concept adds, at each step down from the subject, beside
 * those of the reading path. */
const BRANCHING = { concept: [5, 2, 1], chapter: [2, 0] };

export function chaptersOf({ sections, labels, title }: Outline): Chapter[] {
  const levels = [...new Set(sections.map((each) => each.level))].sort((a, b) => a - b);
  const at = (level: number) => sections.filter((each) => each.level === level);
  const all = levels.map(at).find((each) => each.length > 1) ?? [{ title, page: 1 }];
  // Concepts are placed by the page, so headings that share one make one chapter.
  const heads = all.filter((each, n) => each.page !== all[n - 1]?.page);
  return heads.map((head, n) => ({
    title: head.title,
    first: head.page,
    last: Math.max(head.page, (heads[n + 1]?.page ?? labels.length + 1) - 1),
  }));
}

/** The concepts that a chapter introduces and that carry the most. */
export function leading({ concepts }: Graph, { first, last }: Chapter): Node[] {
  const uses = Map.groupBy(
    concepts.flatMap((each) => each.needs),
    (id) => id,
  );
  const merit = (node: Node) =>
    node.weight + Math.log1p(uses.get(node.id)?.length ?? 0) / 4 + (node.definition ? 0.3 : 0);
  return concepts
    .filter((each) => first <= each.page && each.page <= last)
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, MOST_OF_A_CHAPTER);
}

/** `onPath` are the concepts of the reading path, which come before any others. */
export function around(
  { concepts }: Graph,
  subjects: Node[],
  kind: keyof typeof BRANCHING,
  onPath: Set<string>,
): Neighbourhood {
  const byId = new Map(concepts.map((each) => [each.id, each]));
  const chosen = new Map<string, Node>();
  function take(ids: string[]): Node[] {
    const fresh = [...new Set(ids)].flatMap((id) => (chosen.has(id) ? [] : (byId.get(id) ?? [])));
    const fitting = fresh.slice(0, MOST_NODES - chosen.size);
    for (const node of fitting) chosen.set(node.id, node);
    return fitting;
  }
  let layer = take(subjects.map((each) => each.id));
  if (kind === "concept") {
    const dependants = concepts.filter((each) => each.needs.some((id) => chosen.has(id)));
    take(
      dependants
        .sort((a, b) => b.weight - a.weight)
        .slice(0, MOST_DEPENDANTS)
        .map((each) => each.id),
    );
  }
  for (const most of BRANCHING[kind]) {
    const ofPath = layer.flatMap((each) => each.needs.filter((id) => onPath.has(id)));
    layer = take([...ofPath, ...layer.flatMap((each) => each.needs.slice(0, most))]);
  }
  return { nodes: [...chosen.values()], links: essentialLinks(chosen) };
}

/** Leave out each link that a longer way already shows. */
function essentialLinks(nodes: Map<string, Node>): Neighbourhood["links"] {
  const needs = (id: string) => nodes.get(id)?.needs.filter((each) => nodes.has(each)) ?? [];
  return [...nodes.keys()].flatMap((id) => {
    const indirect = new Set(needs(id).flatMap(needs));
    for (const reached of indirect) for (const further of needs(reached)) indirect.add(further);
    return needs(id).flatMap((each) =>
      indirect.has(each) ? [] : [[each, id] as [string, string]],
    );
  });
}

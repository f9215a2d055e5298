import "./conceptmap.css";
import { useSignal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { Crosshair } from "lucide-preact";
import { useMemo } from "preact/hooks";
import * as queries from "../api/queries";
import type { Graph, Outline, Step } from "../api/types";
import { ConceptCard } from "../concepts/ConceptCard";
import { lessonOf } from "../concepts/lesson";
import { place } from "../format";
import { MapFrame } from "../reader/MapFrame";
import { useReading } from "../reader/reading";
import { route, type Subject } from "../route";
import { Empty, Loaded } from "../ui/states";
import { Layers, STANDINGS } from "./Layers";
import { around, chaptersOf, leading, type Node } from "./neighbourhood";

export function ConceptMapView() {
  const reading = useReading();
  const ready = reading.doc.value.stages.concepts === "done";
  const graph = useQuery({ ...queries.graph(reading.id), enabled: ready });
  const outline = reading.outline.value;
  if (graph.data && outline) return <Explorer graph={graph.data} outline={outline} />;
  return (
    <MapFrame title="Concept map" awaiting="concepts">
      <Loaded query={graph}>{() => null}</Loaded>
    </MapFrame>
  );
}

function Explorer({ graph, outline }: { graph: Graph; outline: Outline }) {
  const reading = useReading();
  const { conceptId = "", chapter: first }: Subject =
    route.value.name === "read" ? route.value : {};
  const concept = graph.concepts.find((each) => [each.id, ...each.same_as].includes(conceptId));
  const chapters = useMemo(
    () => chaptersOf(outline).filter((each) => leading(graph, each).length),
    [graph, outline],
  );
  const page = first ?? reading.page.peek();
  const chapter = chapters.findLast((each) => each.first <= page) ?? chapters[0];
  const subjects = useMemo(
    () => (concept ? [concept] : chapter ? leading(graph, chapter) : []),
    [graph, concept, chapter],
  );
  const picker = (
    <select
      aria-label="What to map"
      value={concept ? "concept" : chapter?.first}
      onChange={({ currentTarget }) =>
        reading.show("conceptmap", { chapter: Number(currentTarget.value) })
      }
    >
      {concept && <option value="concept">Around “{concept.name}”</option>}
      {chapters.map((each) => (
        <option key={each.first} value={each.first}>
          {each.title}
        </option>
      ))}
    </select>
  );
  return (
    <MapFrame title="Concept map" tools={subjects.length > 0 && picker}>
      {subjects.length ? (
        <Around
          key={concept?.id ?? chapter?.first}
          graph={graph}
          subjects={subjects}
          before={concept ? undefined : chapter?.first}
        />
      ) : (
        <Empty>Buddy finds no concepts in this document.</Empty>
      )}
    </MapFrame>
  );
}

interface AroundProps {
  graph: Graph;
  subjects: Node[];
  /** For a chapter, its first page. */
  before?: number;
}

function Around({ graph, subjects, before }: AroundProps) {
  const reading = useReading();
  const ids = subjects.map((each) => each.id);
  const grasp = useQuery(queries.grasp(reading.id)).data;
  const paths = useQuery({ ...queries.paths(reading.id, ids), placeholderData: (last) => last });
  const picked = useSignal("");
  const { path, steps, shown } = useMemo(() => {
    const path = merged(paths.data ?? []).filter((step) => !before || step.page < before);
    const steps = new Map(
      path.flatMap((step, n) => step.concepts.map(({ id }) => [id, n + 1] as const)),
    );
    return {
      path,
      steps,
      shown: around(graph, subjects, before ? "chapter" : "concept", new Set(steps.keys())),
    };
  }, [paths.data, graph, subjects, before]);
  const selected = shown.nodes.find((each) => each.id === picked.value) ?? (subjects[0] as Node);

  function standing({ id, page }: Node) {
    if (grasp?.troubled.includes(id)) return "troubled";
    if (grasp?.understood.includes(id)) return "understood";
    return grasp?.pages_read.includes(page) ? "read" : "unread";
  }

  return (
    <Loaded query={paths}>
      {() => (
        <div class="concept-map">
          <div class="chart">
            <ul class="legend" aria-label="Key">
              {Object.entries(STANDINGS).map(([name, label]) => (
                <li key={name}>
                  <span class={`swatch ${name}`} /> {label}
                </li>
              ))}
              <li>
                <span class="step">1</span> Reading path
              </li>
            </ul>
            <div class="chart-frame">
              <Layers
                shown={shown}
                subjects={new Set(ids)}
                steps={steps}
                standing={standing}
                selected={selected.id}
                select={(id) => {
                  picked.value = id;
                }}
              />
            </div>
          </div>
          <div class="beside stack">
            <ConceptCard id={selected.id} />
            {(before || selected.id !== ids[0]) && (
              <button
                type="button"
                onClick={() => reading.show("conceptmap", { conceptId: selected.id })}
              >
                <Crosshair /> <span class="clipped">Centre on “{selected.name}”</span>
              </button>
            )}
            <Path steps={path} />
          </div>
        </div>
      )}
    </Loaded>
  );
}

/** One step for each page, in reading order. */
function merged(steps: Step[]): Step[] {
  return [...Map.groupBy(steps, (step) => step.page).values()]
    .map((same) => {
      const concepts = new Map(
        same.flatMap((step) => step.concepts.map((each) => [each.id, each] as const)),
      );
      return { ...(same[0] as Step), concepts: [...concepts.values()] };
    })
    .sort((a, b) => a.page - b.page);
}

function Path({ steps }: { steps: Step[] }) {
  const reading = useReading();
  return (
    <section aria-label="Reading path">
      <h3>Read first</h3>
      {steps.length === 0 && <p class="muted">Nothing. You are ready for this.</p>}
      <ol>
        {steps.map(({ page, ref, concepts }, n) => (
          <li key={page}>
            <button
              type="button"
              class="item"
              onClick={() => reading.open(ref, concepts[0] && lessonOf(concepts[0]).quote)}
            >
              <span class="step">{n + 1}</span>
              <span class="grown">{concepts.map((each) => each.name).join(", ")}</span>
              <span class="muted">{place(ref, reading.id)}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

import "./concepts.css";
import { useSignal } from "@preact/signals";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { BookOpen, Check, Pencil, Workflow } from "lucide-preact";
import * as queries from "../api/queries";
import type { Concept } from "../api/types";
import { Citations } from "../buddy/Citations";
import { place } from "../format";
import { type Reading, useReading } from "../reader/reading";
import { setting } from "../ui/handlers";
import { Loaded } from "../ui/states";
import { CorrectionDialog, correct } from "./corrections";
import { lessonOf, unheaded } from "./lesson";

const MOST_LINKS = 8;

/** Why a concept matters: what it is, what it needs and what builds on it. */
export function ConceptCard({ id }: { id: string }) {
  const reading = useReading();
  const found = useQuery({ ...queries.concept(id), placeholderData: keepPreviousData });
  const grasp = useQuery(queries.grasp(reading.id)).data;
  const correcting = useSignal(false);
  return (
    <Loaded query={found}>
      {(concept) => (
        <section
          class="card concept"
          aria-label={`Why “${concept.name}” matters`}
          aria-live="polite"
        >
          <div class="row apart">
            <h3>{concept.name}</h3>
            {grasp?.understood.includes(concept.id) && (
              <span class="badge understood">Understood</span>
            )}
            {grasp?.troubled.includes(concept.id) && (
              <span class="badge troubled">Gave you trouble</span>
            )}
          </div>
          {concept.plain && <p>{concept.plain}</p>}
          {concept.definition ? (
            <blockquote class="prose written">
              {unheaded(concept.definition, concept.name)}
            </blockquote>
          ) : (
            <p class="muted">The text has no one sentence that defines it.</p>
          )}
          <Neighbours title="It needs" concepts={concept.depends_on} none="Nothing earlier." />
          <Neighbours title="Built on it" concepts={concept.needed_by} none="Nothing later." />
          {concept.example && (
            <>
              <h4>Example</h4>
              <Citations of={[concept.example]} />
            </>
          )}
          <div class="row wrap actions">
            <button type="button" onClick={() => openLesson(reading, concept)}>
              <BookOpen /> <span class="clipped">{place(lessonOf(concept).ref, reading.id)}</span>
            </button>
            {reading.view !== "conceptmap" && (
              <button
                type="button"
                onClick={() => reading.show("conceptmap", { conceptId: concept.id })}
              >
                <Workflow /> Map
              </button>
            )}
            {!grasp?.understood.includes(concept.id) && (
              <button
                type="button"
                class="writes"
                onClick={() => correct({ action: "understood", concept_id: concept.id })}
              >
                <Check /> I know this
              </button>
            )}
            <button type="button" class="writes" onClick={setting(correcting, true)}>
              <Pencil /> Correct
            </button>
          </div>
          {correcting.value && (
            <CorrectionDialog concept={concept} close={setting(correcting, false)} />
          )}
        </section>
      )}
    </Loaded>
  );
}

function openLesson(reading: Reading, concept: Concept): void {
  const { ref, quote } = lessonOf(concept);
  reading.open(ref, quote);
}

function Neighbours({
  title,
  concepts,
  none,
}: {
  title: string;
  concepts: Concept[];
  none: string;
}) {
  const more = concepts.length - MOST_LINKS;
  return (
    <>
      <h4>{title}</h4>
      {concepts.length === 0 && <p class="muted">{none}</p>}
      <ConceptLinks concepts={concepts.slice(0, MOST_LINKS)} />
      {more > 0 && <p class="muted">and {more} more</p>}
    </>
  );
}

/** Each opens the place that teaches it. */
export function ConceptLinks({ concepts }: { concepts: Concept[] }) {
  const reading = useReading();
  return (
    <div class="chips">
      {concepts.map((each) => (
        <button
          key={each.id}
          type="button"
          class="chip"
          title={each.definition}
          onClick={() => openLesson(reading, each)}
        >
          {each.name} <span class="muted">{place(lessonOf(each).ref, reading.id)}</span>
        </button>
      ))}
    </div>
  );
}

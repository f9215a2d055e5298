import { useSignal } from "@preact/signals";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import * as queries from "../api/queries";
import type { Concept } from "../api/types";
import { findTerm } from "../reader/marks/locate";
import { paint } from "../reader/marks/paint";
import { useReading } from "../reader/reading";
import { setting } from "../ui/handlers";
import { Empty, Loaded, Loading } from "../ui/states";
import { useSettled } from "../ui/useSettled";
import { ConceptCard } from "./ConceptCard";
import { CorrectionList } from "./corrections";

const SCROLLING_MS = 250;
/** The pointer crosses other names on its way down to the card. */
const HOVER_MS = 180;

export function PageConcepts() {
  const reading = useReading();
  const state = reading.doc.value.stages.concepts;
  const page = useSettled(reading.page.value, SCROLLING_MS);
  const found = useQuery({
    ...queries.pageConcepts(reading.id, page),
    enabled: state === "done",
    placeholderData: keepPreviousData,
  });
  if (state === "pending" || state === "running")
    return <Loading>Buddy is finding the concepts…</Loading>;
  if (state !== "done") return <Empty>No concepts were found. {reading.doc.value.error}</Empty>;
  return (
    <div class="panel-body">
      <Loaded query={found}>
        {(concepts) =>
          concepts.length ? (
            <Chooser concepts={concepts} page={page} />
          ) : (
            <Empty>Buddy finds no concept on {reading.cite(page)}.</Empty>
          )
        }
      </Loaded>
      <CorrectionList />
    </div>
  );
}

function Chooser({ concepts, page }: { concepts: Concept[]; page: number }) {
  const surface = useReading().surface.value;
  const chosen = useSignal("");
  const hover = useRef<number>(undefined);
  const shown = concepts.find((each) => each.id === chosen.value) ?? (concepts[0] as Concept);
  const drawn = surface?.drawn.value;
  useEffect(() => {
    const text = surface?.pages.text(page);
    return text ? paint("concept", findTerm(text, shown.name)) : undefined;
  }, [surface, drawn, page, shown.name]);
  return (
    <>
      <div class="chips">
        {concepts.map(({ id, name }) => {
          const choose = setting(chosen, id);
          return (
            <button
              key={id}
              type="button"
              class="chip"
              aria-pressed={id === shown.id}
              onClick={choose}
              onFocus={choose}
              onPointerEnter={() => {
                hover.current = window.setTimeout(choose, HOVER_MS);
              }}
              onPointerLeave={() => clearTimeout(hover.current)}
            >
              {name}
            </button>
          );
        })}
      </div>
      <ConceptCard id={shown.id} />
    </>
  );
}

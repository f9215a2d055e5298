import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { X } from "lucide-preact";
import { where } from "../api/queries";
import { ConceptLinks } from "../concepts/ConceptCard";
import { place } from "../format";
import { useReading } from "../reader/reading";
import { IconButton } from "../ui/controls";
import { setting } from "../ui/handlers";
import { Loaded } from "../ui/states";
import { useSettled } from "../ui/useSettled";

const SCROLLING_MS = 250;

export function WhereCard() {
  const reading = useReading();
  const page = useSettled(reading.page.value, SCROLLING_MS);
  const found = useQuery({ ...where(reading.id, page), placeholderData: keepPreviousData });
  return (
    <section class="card" aria-label="Where you are">
      <div class="row apart">
        <h3>{found.data?.section || "Where you are"}</h3>
        <IconButton
          icon={X}
          label="Hide where you are"
          onClick={setting(reading.conversation.locating, false)}
        />
      </div>
      <Loaded query={found}>
        {({ ref, section_end: end, summary, concepts }) => (
          <>
            <p class="muted">
              You are at {place(ref, reading.id)}. The section ends{" "}
              {end.page === ref.page ? "here" : `at ${end.end_time ?? place(end, reading.id)}`}.
            </p>
            {summary && <p class="prose">{summary}</p>}
            <ConceptLinks concepts={concepts} />
          </>
        )}
      </Loaded>
    </section>
  );
}

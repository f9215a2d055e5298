/** The ways from a card into the book. */

import type { ComponentChildren } from "preact";
import type { Gap, Ref } from "../api/types";
import { lessonOf } from "../concepts/lesson";
import { place, unbroken } from "../format";
import { spotOf } from "../reader/reading";
import { reading, route } from "../route";
import { Link } from "../ui/controls";

interface PageLinkProps {
  to: Ref;
  quote?: string;
  class?: string;
  children: ComponentChildren;
}

export function PageLink({ to, quote, ...rest }: PageLinkProps) {
  const from = route.value.name === "ready" ? "“Am I ready?”" : "Review";
  return <Link to={reading(to.document_id, { spot: spotOf(to), quote, from })} {...rest} />;
}

export function GapPath({ gap }: { gap: Gap }) {
  return (
    <section class="stack gap" aria-label={`Reading path from ${gap.concept.name}`}>
      <p>{unbroken(gap.message)}</p>
      <ol>
        {gap.path.steps.map(({ ref, concepts }, n) => (
          <li key={n} class="row">
            <span class="step">{n + 1}</span>
            <PageLink to={ref} quote={concepts[0] && lessonOf(concepts[0]).quote} class="grown">
              {concepts.map((each) => each.name).join(", ")}
            </PageLink>
            <span class="muted">{place(ref, gap.concept.ref.document_id)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

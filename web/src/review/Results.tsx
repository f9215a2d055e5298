import type { Review } from "../api/types";
import { counted, fromNow } from "../format";
import { GapPath, PageLink } from "./pages";

export function Results({ reviews }: { reviews: Review[] }) {
  const passed = reviews.filter((each) => each.passed).length;
  return (
    <section class="card recall" aria-label="Summary">
      <div role="status">
        <h2>
          {reviews.length
            ? `You passed ${passed} of ${counted(reviews.length, "card")}`
            : "No cards were marked"}
        </h2>
      </div>
      <ul class="stack results">
        {reviews.map(({ id, card, passed, due_at }) => (
          <li key={id} class="row">
            <span class={passed ? "badge understood" : "badge troubled"}>
              {passed ? "Passed" : "Missed"}
            </span>
            <PageLink to={card.ref} quote={card.name} class="grown">
              {card.name}
            </PageLink>
            {due_at && <span class="muted">Due {fromNow(due_at)}</span>}
          </li>
        ))}
      </ul>
      <Gaps reviews={reviews} />
    </section>
  );
}

export function Gaps({ reviews }: { reviews: Review[] }) {
  const gaps = new Map(reviews.flatMap(({ gap }) => (gap ? [[gap.concept.id, gap] as const] : [])));
  return (
    <>
      {[...gaps].map(([id, gap]) => (
        <GapPath key={id} gap={gap} />
      ))}
    </>
  );
}

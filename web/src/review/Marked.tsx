/** A card once it is marked: what the book says, and what comes of it. */

import { CircleCheck, CircleX } from "lucide-preact";
import type { Card, Review } from "../api/types";
import { fromNow, place } from "../format";
import { Keyed } from "./Keyed";
import { GapPath, PageLink } from "./pages";
import type { Round, Turn } from "./round";

export function Marked({ round, turn, review }: { round: Round; turn: Turn; review: Review }) {
  const { card } = turn;
  const { passed, feedback, due_at, gap } = review;
  const byBuddy = !!turn.said && !turn.unmarked;
  const { earlier, missedBefore } = round;
  return (
    <>
      <p class={passed ? "row mark passed" : "row mark"}>
        {passed ? <CircleCheck /> : <CircleX />}
        {verdictOf(review, byBuddy)}
        {due_at && <span class="muted pushed">Due again {fromNow(due_at)}</span>}
      </p>
      <h2>{card.kind === "why" ? card.question : card.name}</h2>
      {turn.said?.toLowerCase() !== card.name.toLowerCase() && <Said text={turn.said} />}
      {feedback && (
        <p>
          {feedback} <span class="muted">Written by the model.</span>
        </p>
      )}
      <Source card={card} />
      {gap && <GapPath gap={gap} />}
      {missedBefore && (
        <p class="onward">
          This rests on <PageLink to={missedBefore.card.ref}>{missedBefore.card.name}</PageLink>,
          which you missed a moment ago. Start there.
        </p>
      )}
      {earlier && (
        <p class="onward">
          {card.walk_id
            ? "Buddy has not found the gap yet, and has another earlier idea to check."
            : "The trouble may lie in an earlier idea that this one rests on."}
        </p>
      )}
      <div class="row wrap">
        <Keyed press="Enter" class="primary" act={() => round.advance(earlier)}>
          {earlier ? "Check an earlier idea" : "Next"}
        </Keyed>
        {earlier && <StopWalk round={round} />}
        {byBuddy && !passed && (
          <Keyed press="r" class="quiet" act={() => round.overrule(review)}>
            I had it right
          </Keyed>
        )}
      </div>
    </>
  );
}

function verdictOf({ passed, rating }: Review, byBuddy: boolean): string {
  if (!byBuddy) return passed ? "Passed" : "Missed";
  if (!passed) return "Not quite";
  return rating === "hard" ? "Partly right" : "Right";
}

export function StopWalk({ round }: { round: Round }) {
  return (
    <Keyed press="Escape" class="quiet" act={() => round.advance()}>
      Stop looking
    </Keyed>
  );
}

export function Said({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="written">
      <span class="muted">Your answer:</span> {text}
    </p>
  );
}

/** The sentence may be a glossary's, and then the page to learn it from is another. */
export function Source({ card: { source, ref, name, answer } }: { card: Card }) {
  const isThere = source?.ref.document_id === ref.document_id && source.ref.page === ref.page;
  const quote = source?.quote ?? answer;
  return (
    <>
      {quote ? (
        <blockquote class="prose written">{quote}</blockquote>
      ) : (
        <p class="muted">The text has no one sentence that defines it.</p>
      )}
      <p class="row wrap sources">
        {source && (
          <PageLink to={source.ref} quote={source.quote}>
            {place(source.ref)}
          </PageLink>
        )}
        {!isThere && (
          <PageLink to={ref} quote={name}>
            Explained at {place(ref, source?.ref.document_id)}
          </PageLink>
        )}
      </p>
    </>
  );
}

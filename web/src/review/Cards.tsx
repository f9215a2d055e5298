import "./review.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { mayWrite } from "../api/access";
import type { Card } from "../api/types";
import { remember, type Stay } from "../route";
import { Failure, Loading } from "../ui/states";
import { Marked, StopWalk } from "./Marked";
import { Question } from "./Question";
import { Round, type Turn } from "./round";

const REASONS = {
  stuck: "You were stuck on this",
  missed: "You missed this before",
  asked: "You asked about this",
  highlighted: "You highlighted this",
  prerequisite: "An earlier idea",
};

interface CardsProps {
  stay: Stay;
  deal: () => Promise<Card[]>;
  untilNoneAreNew?: boolean;
  /** What is shown once the round is over. */
  children: (round: Round) => ComponentChildren;
}

/** Runs a round, one card at a time. */
export function Cards({ stay, deal, untilNoneAreNew, children }: CardsProps) {
  const round = useMemo(() => new Round(stay.id, deal, untilNoneAreNew), [stay.id]);
  useEffect(() => {
    remember({});
    if (!round.turn && !round.isOver) round.advance();
  }, [round]);
  const { turn, error } = round;
  if (round.isOver) return <>{children(round)}</>;
  if (turn) return <Table round={round} turn={turn} />;
  return error.value ? <Failure error={error.value} retry={() => round.advance()} /> : <Loading />;
}

function Table({ round, turn }: { round: Round; turn: Turn }) {
  const { card, review } = turn;
  const { at, of } = round.progress;
  const sheet = useRef<HTMLElement>(null);
  const side = `${turn.key} ${turn.revealed} ${review?.rating}`;
  useLayoutEffect(() => {
    (sheet.current?.querySelector<HTMLElement>("input, textarea") ?? sheet.current)?.focus();
  }, [side]);
  return (
    <>
      <div class="row round-progress">
        <progress value={review || card.walk_id ? at : at - 1} max={of} aria-label="Cards done" />
        <span class="muted">
          {at} of {of}
        </span>
        <button type="button" class="quiet" onClick={() => round.end()}>
          End
        </button>
      </div>
      {card.walk_id && !review && (
        <div class="row wrap apart walk" role="note">
          <p class="grown">
            The card that you missed rests on earlier ideas. Buddy is checking them, to find the
            gap.
          </p>
          <StopWalk round={round} />
        </div>
      )}
      <section key={side} ref={sheet} class="card recall" aria-label="Card" tabIndex={-1}>
        {review ? (
          <Marked round={round} turn={turn} review={review} />
        ) : (
          <>
            <p class="muted">{captionOf(card)}</p>
            <Question round={round} turn={turn} />
          </>
        )}
      </section>
      {round.busy.value && <Loading>Checking…</Loading>}
      {!!round.error.value && (
        <div class="state failure">
          <Failure error={round.error.value} />
          <button type="button" onClick={() => (review ? round.end() : round.advance())}>
            {review ? "End the round" : "Skip this card"}
          </button>
        </div>
      )}
      {!mayWrite.value && <p class="muted">Your token only reads, so nothing is marked or kept.</p>}
    </>
  );
}

/** A lecture, above all, may be named after the very thing that is asked for. */
function captionOf({ reason = "prerequisite", name, ref: { title } }: Card): string {
  const words = name.toLowerCase().split(/[\s-]+/);
  const tells = words.some((word) => title.toLowerCase().includes(word));
  return tells ? REASONS[reason] : `${REASONS[reason]} · ${title}`;
}

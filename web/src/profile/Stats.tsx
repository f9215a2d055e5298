import "./stats.css";
import { ChevronRight, MoveRight, TrendingDown, TrendingUp } from "lucide-preact";
import type { Rating, RatingSignal } from "../api/types";
import { Citations } from "../buddy/Citations";
import { Gauge } from "./charts/Gauge";
import { AllRecords } from "./evidence";
import { Caveat } from "./Frame";
import { itemOf, TOP_SCORE } from "./findings";

const TRENDS = {
  up: [TrendingUp, "Up from"],
  down: [TrendingDown, "Down from"],
  stable: [MoveRight, "Stable, was"],
} as const;

export function Stats({ ratings }: { ratings: Rating[] }) {
  const blank = ratings.filter(
    (each) => each.ratingValue === null && each.signals.every((signal) => signal.count === 0),
  );
  const begun = ratings.filter((each) => !blank.includes(each));
  return (
    <>
      {begun.length > 0 && <Rows ratings={begun} />}
      {blank.length > 0 && (
        <details class="fold">
          <summary>No records yet for {blank.map((each) => each.name).join(", ")}</summary>
          <Rows ratings={blank} />
        </details>
      )}
      <Caveat>
        {ratings.some((each) => each.previousValue !== null) &&
          "The mark on a bar is the score of the period before."}
      </Caveat>
    </>
  );
}

function Rows({ ratings }: { ratings: Rating[] }) {
  return (
    <div class="rows">
      {ratings.map((each) => (
        <Stat key={each.name} rating={each} />
      ))}
    </div>
  );
}

function Stat({ rating }: { rating: Rating }) {
  const { name, ratingValue: value, previousValue: before } = rating;
  return (
    <details class="stat" data-item={itemOf(rating)}>
      <summary>
        <ChevronRight class="opener" />
        <strong class="dimension">{name}</strong>
        {value === null ? (
          <span class="muted lacking">
            <strong>Not enough evidence.</strong>{" "}
            {rating.missing.length > 0 && `It needs ${rating.missing.join("; ")}.`}
          </span>
        ) : (
          <>
            <Gauge
              share={value / TOP_SCORE}
              mark={before === null ? undefined : before / TOP_SCORE}
            />
            <span class="score">
              {value.toFixed(1)}
              <span class="unseen"> out of {TOP_SCORE}.</span>
            </span>
            <Trend {...rating} />
          </>
        )}
      </summary>
      <div class="stack stat-body">
        <p class="prose">{rating.ratingExplanation}</p>
        <Signals of={rating} />
      </div>
    </details>
  );
}

function Trend({ trend, previousValue }: Pick<Rating, "trend" | "previousValue">) {
  if (trend === "unknown" || previousValue === null) {
    return <span class="trend muted">No earlier score</span>;
  }
  const [Icon, words] = TRENDS[trend];
  return (
    <span class={`trend muted ${trend}`}>
      <Icon /> {words} {previousValue.toFixed(1)}
    </span>
  );
}

export function Signals({ of }: { of: Rating }) {
  return (
    <ul class="signals">
      {of.signals.map((each) => (
        <Signal key={each.id} signal={each} />
      ))}
    </ul>
  );
}

function Signal({ signal }: { signal: RatingSignal }) {
  const { name, value, weight, description, evidence } = signal;
  return (
    <li>
      <div class="row apart wrap">
        <strong>{name}</strong>
        <span class="muted">
          {value === null ? "Not counted" : `${Math.round(value * 100)}% of full marks`} · weight{" "}
          {weight}
        </span>
      </div>
      {value !== null && <Gauge share={value} />}
      <p>{description}</p>
      <Citations of={evidence} />
      <AllRecords signal={signal} />
    </li>
  );
}

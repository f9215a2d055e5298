/** A card until it is marked. Of the card, only its front is here before the reader asks for more. */

import { mayWrite } from "../api/access";
import type { Card, Grade } from "../api/types";
import { submitOnEnter, submitting } from "../ui/handlers";
import { Warnings } from "../ui/states";
import { Keyed } from "./Keyed";
import { Said, Source } from "./Marked";
import type { Round, Turn } from "./round";

const BLANK = "_____";
const MAX_ANSWER_CHARS = 2000;
const GRADES: [Grade, string][] = [
  ["again", "Again"],
  ["hard", "Hard"],
  ["good", "Good"],
  ["easy", "Easy"],
];

interface Props {
  round: Round;
  turn: Turn;
}

export function Question({ round, turn }: Props) {
  const { card } = turn;
  return (
    <>
      <h2 id="recall-question">{card.question}</h2>
      {card.text && <Blanked text={card.text} />}
      {turn.revealed ? <Revealed round={round} turn={turn} /> : <Reply round={round} turn={turn} />}
    </>
  );
}

function Blanked({ text }: { text: string }) {
  return (
    <p id="recall-text" class="prose written">
      {text
        .split(BLANK)
        .flatMap((part, n) => [
          n > 0 && <span class="blank" role="img" aria-label="blank" />,
          part,
        ])}
    </p>
  );
}

function Reply({ round, turn }: Props) {
  const { card } = turn;
  if (!mayWrite.value || card.kind === "meaning" || card.kind === "self") {
    return (
      <>
        {!!card.choices?.length && <p>{card.choices.join(" · ")}</p>}
        <p class="muted">Say it to yourself first.</p>
        <div class="row wrap">
          <Keyed press=" " class="primary" act={() => round.reveal()}>
            Show answer
          </Keyed>
          {mayWrite.value && <DontKnow round={round} />}
        </div>
      </>
    );
  }
  if (card.kind === "choice") return <Choices round={round} card={card} />;
  return <Typed round={round} turn={turn} />;
}

function DontKnow({ round }: { round: Round }) {
  return (
    <Keyed press="0" class="quiet" act={() => round.rate("again")}>
      I don’t know
    </Keyed>
  );
}

function Choices({ round, card }: { round: Round; card: Card }) {
  return (
    <>
      <div class="stack choices">
        {card.choices?.map((choice, n) => (
          <Keyed key={choice} press={String(n + 1)} act={() => round.answer(choice)}>
            {choice}
          </Keyed>
        ))}
      </div>
      <div class="row">
        <DontKnow round={round} />
      </div>
    </>
  );
}

function Typed({ round, turn: { card, said } }: Props) {
  const field = {
    name: "answer",
    "aria-label": "Your answer",
    "aria-describedby": card.text ? "recall-question recall-text" : "recall-question",
    defaultValue: said,
    maxLength: MAX_ANSWER_CHARS,
    autocomplete: "off",
  };
  function reply({ answer = "" }) {
    if (answer.trim() === "?") round.rate("again");
    // An Enter too many, left over from the card before, is not a miss.
    else if (answer.trim()) round.answer(answer.trim());
  }
  return (
    <form class="stack" onSubmit={submitting(reply)}>
      {card.kind === "why" ? (
        <textarea {...field} placeholder="In your own words" onKeyDown={submitOnEnter} />
      ) : (
        <input {...field} placeholder="Type the term" autocapitalize="off" spellcheck={false} />
      )}
      <div class="row wrap">
        <button type="submit" class="primary" data-keys="Enter">
          Check
        </button>
        <button type="button" class="quiet" data-keys="? Enter" onClick={() => round.rate("again")}>
          I don’t know
        </button>
      </div>
    </form>
  );
}

function Revealed({ round, turn: { card, said, unmarked } }: Props) {
  return (
    <>
      <Warnings of={unmarked ? [unmarked] : []} />
      <Said text={said} />
      <Source card={card} />
      {mayWrite.value ? (
        <fieldset class="grades">
          <legend class="muted">How well did you know it?</legend>
          {GRADES.map(([grade, label], n) => (
            <Keyed key={grade} press={String(n + 1)} act={() => round.rate(grade)}>
              {label}
            </Keyed>
          ))}
        </fieldset>
      ) : (
        <div class="row">
          <Keyed press="Enter" class="primary" act={() => round.advance()}>
            Next
          </Keyed>
        </div>
      )}
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { Pattern } from "../api/types";
import { Citations } from "../buddy/Citations";
import { amount, calendarDay } from "../format";
import { WeeklyChart } from "./charts/WeeklyChart";
import { belowItsName, itemOf } from "./findings";

export function Patterns({ patterns }: { patterns: Pattern[] }) {
  return (
    <>
      {patterns.map((each) => (
        <Card key={each["@id"]} pattern={trimmed(each)} />
      ))}
      {patterns.some((each) => each.kind === "link") && (
        <p class="muted">A link says what goes together, not what causes what.</p>
      )}
    </>
  );
}

/** Without the weeks before its records begin, and after they end. */
function trimmed(pattern: Pattern): Pattern {
  const known = pattern.weeks.map((_, n) => pattern.series.some(({ values }) => values[n] != null));
  const cut = <T,>(all: T[]) => all.slice(known.indexOf(true), known.lastIndexOf(true) + 1);
  const series = pattern.series.map((each) => ({ ...each, values: cut(each.values) }));
  return { ...pattern, weeks: cut(pattern.weeks), series };
}

function Card({ pattern }: { pattern: Pattern }) {
  const opened = useSignal(false);
  return (
    <article class="card" data-item={itemOf(pattern)} tabIndex={-1}>
      <h3>{pattern.name}</h3>
      <p>{belowItsName(pattern)}</p>
      <WeeklyChart pattern={pattern} />
      <details
        class="fold"
        onToggle={() => {
          opened.value = true;
        }}
      >
        <summary>Evidence and weekly figures</summary>
        <div class="stack">
          <Citations of={pattern.evidence} />
          {opened.value && <Figures pattern={pattern} />}
        </div>
      </details>
    </article>
  );
}

function Figures({ pattern: { weeks, series, adjustedP } }: { pattern: Pattern }) {
  return (
    <>
      <div class="figures" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Week of</th>
              {series.map((each) => (
                <th key={each.id} scope="col">
                  {each.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {weeks.map((week, n) => (
              <tr key={week}>
                <th scope="row">{calendarDay(week, { dateStyle: "medium" })}</th>
                {series.map(({ id, unit, values }) => {
                  const value = values[n];
                  return <td key={id}>{value == null ? "unknown" : amount(value, unit)}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">Adjusted for the number of patterns tried, p = {adjustedP}.</p>
    </>
  );
}

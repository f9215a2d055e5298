import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import { Sprout } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { SYNTHETIC, space } from "../api/space";
import type { Rating } from "../api/types";
import { go, href, LIBRARY, type ProfileRoute } from "../route";
import { Link } from "../ui/controls";
import { Loaded, Loading, Warnings } from "../ui/states";
import { Written } from "../ui/Written";
import { Week } from "./Actions";
import { type Report, report, sites } from "./asking";
import { Chat } from "./Chat";
import { Frame } from "./Frame";
import { keepPlace, useItemInView } from "./findings";
import { Patterns } from "./Patterns";
import { Scenarios } from "./Scenarios";
import { Stats } from "./Stats";
import { Traits } from "./Traits";

const TITLES = {
  stats: "Stats",
  week: "This week",
  patterns: "Patterns",
  scenarios: "Scenarios",
  about: "About you",
  ask: "Ask",
};
type PartName = keyof typeof TITLES;
const FEW_SCORES = 3;

export function ProfilePage({ here }: { here: ProfileRoute }) {
  const given = { as_of: here.asOf };
  const steady = { placeholderData: keepPreviousData };
  const stats = useQuery({ ...report("Rating", given), ...steady });
  const week = useQuery({ ...report("Action", given), ...steady });
  const about = useQuery({ ...report("Person", given), ...steady });
  const scenarios = useQuery({ ...report("CreativeWork", given), ...steady });
  const patterns = useQuery({ ...report("Observation", given), ...steady });
  useItemInView(here);

  const asOf = here.asOf ?? stats.data?.meta.as_of;
  const parts: Record<PartName, ComponentChildren> = {
    stats: (
      <Findings query={stats}>
        {(found) => (
          <>
            <Stats ratings={found} />
            {scores(found) < FEW_SCORES && <Sample />}
          </>
        )}
      </Findings>
    ),
    week: <Findings query={week}>{(found) => <Week actions={found} asOf={asOf} />}</Findings>,
    patterns: <Findings query={patterns}>{(found) => <Patterns patterns={found} />}</Findings>,
    scenarios: (
      <Findings query={scenarios}>
        {(found) => <Scenarios scenarios={found} item={here.item} />}
      </Findings>
    ),
    about: <Findings query={about}>{([person]) => person && <Traits person={person} />}</Findings>,
    ask: <Chat asOf={here.asOf} shownAsOf={asOf} />,
  };
  const all = [stats, week, about, scenarios, patterns];
  return (
    <Frame here={here} asOf={asOf}>
      <Warnings of={all.flatMap((each) => each.data?.meta.warnings ?? [])} />
      {stats.isLoading ? (
        <Loading>Reading your records…</Loading>
      ) : (
        <Loaded query={stats}>
          {({ found, summary }) =>
            found.length === 0 ? (
              here.asOf ? (
                <p class="state">{summary?.text}</p>
              ) : (
                <Welcome />
              )
            ) : (
              <>
                <Jumps here={here} names={inOrder(found)} />
                {inOrder(found).map((name) => (
                  <section
                    key={name}
                    class="profile-part"
                    aria-label={TITLES[name]}
                    data-item={name}
                    tabIndex={-1}
                    onClickCapture={(event) => keepPlace(here, event)}
                  >
                    <h2>{TITLES[name]}</h2>
                    {parts[name]}
                  </section>
                ))}
              </>
            )
          }
        </Loaded>
      )}
    </Frame>
  );
}

function scores(ratings: Rating[]): number {
  return ratings.filter((each) => each.ratingValue !== null).length;
}

/** What has something to show comes first. Someone who only reads has few scores, or none. */
function inOrder(ratings: Rating[]): PartName[] {
  const count = scores(ratings);
  if (count === 0) return ["week", "about", "stats", "patterns", "scenarios", "ask"];
  if (count < FEW_SCORES) return ["stats", "week", "about", "scenarios", "patterns", "ask"];
  return ["stats", "week", "patterns", "scenarios", "about", "ask"];
}

function Jumps({ here, names }: { here: ProfileRoute; names: PartName[] }) {
  return (
    <nav class="jumps" aria-label="On this page">
      {names.map((item) => (
        <a
          key={item}
          href={href({ ...here, item })}
          onClick={(event) => {
            event.preventDefault();
            go({ ...here, item }, { replace: true });
          }}
        >
          {TITLES[item]}
        </a>
      ))}
    </nav>
  );
}

interface FindingsProps<T> {
  query: UseQueryResult<Report<T>>;
  children: (found: T[]) => ComponentChildren;
}

/** Where a tool finds nothing, its summary says why. */
function Findings<T>({ query, children }: FindingsProps<T>) {
  return (
    <div class="stack" aria-busy={query.isPlaceholderData}>
      <Loaded query={query}>
        {({ found, summary }) =>
          found.length ? (
            children(found)
          ) : (
            <div class="unfound">
              <Written text={summary?.text ?? ""} />
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function Welcome() {
  return (
    <div class="welcome">
      <Sprout />
      <h2>Your profile starts with your records</h2>
      <p>
        Add a diary, a calendar, a mailbox, a bank statement or a ChatGPT export to{" "}
        <Link to={LIBRARY}>your library</Link>. About three months of records are enough for a first
        score. Or just read a book in Buddy, for a reading profile.
      </p>
      <Sample />
    </div>
  );
}

function Sample() {
  const offered = useQuery(sites).data?.includes(SYNTHETIC) && space !== SYNTHETIC;
  return offered ? (
    <a class="sample" href={`/?space=${SYNTHETIC}#/profile`}>
      See the full profile of a made-up person
    </a>
  ) : null;
}

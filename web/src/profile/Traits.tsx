import { useSignal } from "@preact/signals";
import type { Person, Trait } from "../api/types";
import { Citations } from "../buddy/Citations";
import { setting } from "../ui/handlers";
import { itemOf } from "./findings";

const AT_FIRST = 8;

export function Traits({ person }: { person: Person }) {
  const groups = Object.entries<(Trait | null | undefined)[]>({
    Work: [person.hasOccupation, person.worksFor],
    Home: [person.homeLocation],
    Goals: person.seeks,
    "Knows about": person.knowsAbout,
    "Finding hard": person.strugglesWith,
    People: person.knows,
    Habits: person.habits,
    Preferences: person.likes,
  })
    .map(([label, traits]) => ({ label, traits: traits.filter((each) => each != null) }))
    .filter(({ traits }) => traits.length > 0);
  return (
    <div class="card" data-item={itemOf(person)} tabIndex={-1}>
      {groups.length === 0 ? (
        <>
          <p class="prose">{person.description}</p>
          <Citations of={person.evidence} />
        </>
      ) : (
        <>
          <dl class="traits">
            {groups.map((each) => (
              <Group key={each.label} {...each} />
            ))}
          </dl>
          <p class="muted">Choose any of these to see where it comes from.</p>
        </>
      )}
    </div>
  );
}

function Group({ label, traits }: { label: string; traits: Trait[] }) {
  const name = useSignal<string | null>(null);
  const whole = useSignal(false);
  const chosen = traits.find((each) => each.name === name.value);
  return (
    <div>
      <dt class="muted">{label}</dt>
      <dd class="stack">
        <div class="row wrap">
          {(whole.value ? traits : traits.slice(0, AT_FIRST)).map((each) => (
            <button
              key={each.name}
              type="button"
              class="tag"
              aria-expanded={each === chosen}
              onClick={setting(name, each === chosen ? null : each.name)}
            >
              {each.name}
            </button>
          ))}
          {traits.length > AT_FIRST && (
            <button type="button" class="link" onClick={setting(whole, !whole.value)}>
              {whole.value ? "Fewer" : `${traits.length - AT_FIRST} more`}
            </button>
          )}
        </div>
        {chosen && (
          <>
            <p>{chosen.description}</p>
            <Citations of={chosen.evidence} />
          </>
        )}
      </dd>
    </div>
  );
}

import "./shell.css";
import { useQuery } from "@tanstack/preact-query";
import { Check, FlaskConical, LogOut, SunMoon, UserRound } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { grant, mayWrite, signOut } from "../api/access";
import { spaces } from "../api/queries";
import { ownSpace, SPACE_NAME, SYNTHETIC, space } from "../api/space";
import { LIBRARY, route } from "../route";
import { Link, Menu } from "./controls";
import { submitting } from "./handlers";
import { ThemeChoice } from "./Theme";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Buddy`;
  }, [title]);
}

/** The frame of every view but the reader. */
export function Shell({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  const current = (...names: string[]) => (names.includes(route.value.name) ? "page" : undefined);
  return (
    <div class="shell">
      <header>
        <span class="wordmark">Buddy</span>
        <nav aria-label="Views">
          <Link to={LIBRARY} aria-current={current("library")}>
            Library
          </Link>
          <Link to={{ name: "review" }} aria-current={current("review", "round", "ready")}>
            Review
          </Link>
          <Link to={{ name: "memory", query: "" }} aria-current={current("memory")}>
            Memory
          </Link>
          <Link to={{ name: "profile" }} aria-current={current("profile", "compare")}>
            Profile
          </Link>
          <Link to={{ name: "progress" }} aria-current={current("progress")}>
            My Progress
          </Link>
        </nav>
        <Spaces />
        <Menu icon={SunMoon} label="Theme">
          <ThemeChoice />
        </Menu>
      </header>
      <main>
        {space === SYNTHETIC && <MadeUp />}
        {children}
      </main>
    </div>
  );
}

function MadeUp() {
  return (
    <p class="warning row made-up" role="note">
      <FlaskConical />
      <span>
        <strong>This person is made up.</strong> The records are synthetic, to show what Buddy makes
        of a year. <a href={`/?space=${ownSpace}#/profile`}>Go to your own space</a>
      </span>
    </p>
  );
}

function Spaces() {
  const known = useQuery(spaces).data ?? [];
  const only = grant.value?.spaces;
  const text = mayWrite.value ? space : `${space} (read only)`;
  return (
    <Menu icon={UserRound} label={`Space: ${text}`} text={text}>
      <p class="muted">A space is one person’s library and history.</p>
      {[...new Set(only ?? [...known, "me", space])].sort().map((name) => (
        <a key={name} class="item" href={`/?space=${name}`} aria-current={name === space}>
          <span class="clipped">{name}</span> {name === space && <Check />}
        </a>
      ))}
      {!only && mayWrite.value && <NewSpace />}
      {grant.value && (
        <button type="button" class="item" onClick={signOut}>
          <span class="clipped">Sign out “{grant.value.name}”</span> <LogOut />
        </button>
      )}
    </Menu>
  );
}

function NewSpace() {
  return (
    <form class="row" onSubmit={submitting(({ name }) => location.assign(`/?space=${name}`))}>
      <input
        name="name"
        required
        pattern={SPACE_NAME}
        title="Lower-case letters, digits, - or _, and not “all”"
        aria-label="Name of a new space"
        placeholder="new-space"
        autocapitalize="off"
      />
      <button type="submit">Open</button>
    </form>
  );
}

/** The token that this browser has signed in with, where Buddy demands one. */

import { computed, signal } from "@preact/signals";
import { stored } from "../stored";
import { Problem } from "./problem";
import type { components } from "./schema";
import { space } from "./space";

const IN_A_LINK = /#token=(.*)$/;
const REFUSED = "That token is not one of this Buddy’s, or it has been revoked.";
const REVOKED = "Your token has been revoked. Sign in with another.";

// Not a cookie, which the browser would also give to any other program on the same host.
const token = stored<string | null>("token", null);

export const grant = signal<components["schemas"]["Grant-Output"] | null>(null);
export const mayWrite = computed(() => grant.value?.access !== "read");
export const locked = signal(false);
/** Why the last try failed, and its token if another try could succeed. */
export const setback = signal<{ why: string; token?: string } | null>(null);
/** The token of a link that was opened while signed in with another. It waits for a yes. */
export const proposed = signal<string | null>(null);

export function authorise(request: Request): void {
  if (token.value) request.headers.set("Authorization", `Bearer ${token.value}`);
}

/** Buddy has asked for a token. */
export function lock(): void {
  if (token.value) setback.value = { why: REVOKED };
  token.value = null;
  locked.value = true;
}

/** Sign in with the address's token or the kept one. Gives false if the page is about to leave. */
export async function enter(): Promise<boolean> {
  addEventListener("hashchange", () => IN_A_LINK.test(location.hash) && location.reload());
  addEventListener("storage", ({ key }) => key === "buddy.token" && location.reload());
  const offered = IN_A_LINK.exec(location.hash)?.[1];
  if (offered) history.replaceState(null, "", location.search);
  if (token.value && !(await signIn(token.value)) && !setback.value?.token) {
    setback.value = { why: REVOKED };
    token.value = null;
  }
  if (offered && !token.value) await signIn(offered);
  // Any website can link here with a token of its own, and this browser may hold the only copy.
  else if (offered && offered !== token.value) {
    proposed.value = offered;
    return true;
  }
  locked.value = !!setback.value?.token;
  document.documentElement.dataset.access = grant.value?.access ?? "owner";
  const [first, ...others] = grant.value?.spaces ?? [space];
  if (first === space || others.includes(space)) return true;
  location.replace(`/?space=${first}`);
  return false;
}

/** Takes a token, or a whole sign-in link. */
export async function signIn(given: string): Promise<boolean> {
  const secret = (IN_A_LINK.exec(given)?.[1] ?? given).trim();
  try {
    if (!/^[!-~]+$/.test(secret)) throw new Problem(401, REFUSED);
    const headers = { Authorization: `Bearer ${secret}` };
    const reply = await fetch("/api/sign-in", { method: "POST", headers });
    const body = await reply.json().catch(() => ({}));
    if (!reply.ok) throw new Problem(reply.status, body.detail ?? "Buddy is not answering.");
    grant.value = body;
    token.value = secret;
    setback.value = null;
    return true;
  } catch (error) {
    const isWrong = error instanceof Problem && error.status === 401;
    const why = error instanceof Problem ? error.message : "Buddy is not answering.";
    setback.value = isWrong ? { why: REFUSED } : { why, token: secret };
    return false;
  }
}

/** Places and unsaved notes go too, since the next person at this browser may be another. */
export async function signOut(): Promise<void> {
  await fetch("/api/sign-out", { method: "POST" }).catch(() => null);
  token.value = null;
  localStorage.clear();
  sessionStorage.clear();
  location.replace("/");
}

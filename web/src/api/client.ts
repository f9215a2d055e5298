import createClient from "openapi-fetch";
import { authorise, lock } from "./access";
import { cache } from "./cache";
import { Unreachable } from "./connection";
import { Problem } from "./problem";
import type { paths } from "./schema";
import { space } from "./space";

export const api = createClient<paths, "application/json">({
  querySerializer(query) {
    const given = Object.entries({ space, ...query }).filter(([, value]) => value != null);
    return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  },
});

api.use({
  onRequest: ({ request }) => authorise(request),
  async onResponse({ response, schemaPath }) {
    if (response.ok) return;
    if (response.status === 401) lock();
    // The document may have been deleted elsewhere, and then the app should say so.
    if (response.status === 404 && schemaPath !== "/api/documents") {
      cache.invalidateQueries({ queryKey: ["documents"], exact: true });
    }
    const body = await response.json().catch(() => ({}));
    // NLWeb has a shape of its own for errors.
    const detail = body.detail ?? body.error?.message;
    throw new Problem(response.status, detail ?? `Buddy answered ${response.status}.`);
  },
  onError: ({ error, request }) => (request.signal.aborted ? (error as Error) : new Unreachable()),
});

/** Every failure has been thrown by now, so a reply has its body. */
export async function body<T>(reply: Promise<{ data?: T }>): Promise<NonNullable<T>> {
  return (await reply).data as NonNullable<T>;
}

export function of(document_id: string) {
  return { path: { document_id } };
}

/** For what the browser fetches by itself. */
export function fileUrl(documentId: string, which: "file" | "media"): string {
  return `/api/documents/${documentId}/${which}?space=${space}`;
}

export function asForm(file: File) {
  const form = new FormData();
  form.set("file", file);
  return { body: { file: file.name }, bodySerializer: () => form };
}

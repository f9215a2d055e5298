/** Hands the user a file. */

import { attempt, tell } from "./telling";

export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href));
}

/** A plain link could not send the token, nor say what went wrong. */
export async function download(
  get: () => Promise<{ data?: Blob; response: Response }>,
): Promise<void> {
  tell({ text: "Preparing the file…" });
  await attempt(async () => {
    const { data, response } = await get();
    const name = nameIn(response.headers.get("Content-Disposition") ?? "");
    save(data as Blob, name);
    tell({ text: `Downloaded “${name}”.` });
  });
}

function nameIn(disposition: string): string {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  if (encoded) return decodeURIComponent(encoded);
  return /filename="([^"]+)"/.exec(disposition)?.[1] ?? "buddy";
}

/** `crypto.randomUUID` is missing on a page that comes over plain HTTP from another machine. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

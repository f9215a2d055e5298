/** A refusal. Its message is the gateway's, which names the cause and the remedy. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** Asking for help, and answering an offer of it. */

import type { Reading } from "../reader/reading";
import type { Offer } from "../reader/session";
import { attempt, messageOf, tell } from "../ui/telling";

const NOTHING_EARLIER =
  "Buddy finds no earlier idea that this page rests on. Try asking about the part that lost you.";

export async function sayStuck(reading: Reading, conceptId?: string): Promise<void> {
  const { helping, locating } = reading.conversation;
  helping.value = { waiting: true, excuses: [] };
  locating.value = false;
  reading.session.offer.value = null;
  reading.panel.value = "buddy";
  try {
    const { assist, warnings = [] } = await reading.session.send(
      "stuck",
      reading.page.value,
      conceptId,
    );
    const excuses = warnings.length ? warnings : [NOTHING_EARLIER];
    helping.value = assist ? null : { waiting: false, excuses };
  } catch (error) {
    helping.value = { waiting: false, excuses: [messageOf(error)] };
  }
}

/** It is the page that was hard that is now understood, wherever the reader has gone since. */
export async function accept({ session, page }: Reading, offer: Offer): Promise<void> {
  await attempt(async () => {
    await session.send("understood", offer.page);
    if (offer.page !== page.value) await session.send("view", page.value);
    session.offer.value = null;
    tell({ text: `Good. “${offer.assist.concept.name}” is marked as understood.` });
  });
}

export async function decline({ session, page }: Reading): Promise<void> {
  await attempt(async () => {
    await session.send("dismissed", page.value);
    session.offer.value = null;
  });
}

import type { Ref } from "./api/types";

const CLOCK = /^\d+(:\d\d){1,2}$/;
const LOCALE = navigator.language.startsWith("en") ? navigator.language : "en";
const CURRENCY = /^[A-Z]{3}$/;

export function seconds(time: string): number {
  return time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
}

export function clock(time: number): string {
  const whole = Math.floor(time);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** Name a page as a reader would: by its printed label, or its time in a lecture. */
export function cited({ page, label }: { page: number; label: string }): string {
  return CLOCK.test(label) ? label : `p. ${label || page}`;
}

/** Keep each "p." on the line of its number. */
export function unbroken(text: string): string {
  return text.replace(/\bp\. /g, "p.\u00a0");
}

/** The title is added when the place is not in the document that is open. */
export function place(ref: Ref, openId?: string): string {
  const where = ref.start_time ?? cited(ref);
  return ref.document_id === openId ? where : `${ref.title}, ${where}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(time: number): string {
  const minutes = Math.round(time / 60);
  if (minutes < 60) return minutes ? `${minutes} min` : "under a minute";
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function daysSince(moment: string): number {
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  return Math.round((midnight(new Date()) - midnight(new Date(moment))) / 86_400_000);
}

export function day(moment: string): string {
  const [then, now, ago] = [new Date(moment), new Date(), daysSince(moment)];
  if (ago === 0 || ago === 1) return ago ? "Yesterday" : "Today";
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString(LOCALE, { day: "numeric", month: "long", year });
}

/** A time to come: "in 10 minutes", "tomorrow", "in 3 months". */
export function fromNow(moment: string): string {
  const minutes = (Date.parse(moment) - Date.now()) / 60_000;
  if (minutes <= 0) return "now";
  const words = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" });
  if (minutes < 59) return words.format(Math.ceil(minutes), "minute");
  const days = -daysSince(moment);
  if (days === 0 || minutes < 12 * 60) return words.format(Math.round(minutes / 60), "hour");
  return days < 60 ? words.format(days, "day") : words.format(Math.round(days / 30.4), "month");
}

/** A day of the calendar, given in ISO 8601. It is the same in every zone. */
export function calendarDay(
  date: string,
  parts: Intl.DateTimeFormatOptions = { dateStyle: "long" },
): string {
  return new Date(date).toLocaleDateString(LOCALE, { ...parts, timeZone: "UTC" });
}

/** A `unit` is a plural, or a currency's code, which is written as money. */
export function amount(value: number, unit: string): string {
  const digits = { minimumFractionDigits: 0, maximumFractionDigits: Math.abs(value) < 10 ? 1 : 0 };
  if (CURRENCY.test(unit)) {
    return value.toLocaleString(LOCALE, {
      style: "currency",
      currency: unit,
      currencyDisplay: "narrowSymbol",
      ...digits,
    });
  }
  const figure = value.toLocaleString(LOCALE, digits);
  return `${figure} ${figure === "1" ? unit.replace(/ies$/, "y").replace(/s$/, "") : unit}`.trim();
}

export function span(low: number, high: number, unit: string): string {
  return `${amount(low, CURRENCY.test(unit) ? unit : "")} to ${amount(high, unit)}`;
}

export function timeOfDay(moment: string): string {
  return new Date(moment).toLocaleTimeString(LOCALE, { timeStyle: "short" });
}

export function dated(moment: string): string {
  return `${day(moment)}, ${timeOfDay(moment)}`;
}

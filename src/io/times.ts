const isoTime = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;

const [earliest, latest] = [Date.parse('0000-01-01T00:00:00.000Z'), Date.parse('9999-12-31T23:59:59.999Z')];

/** Reads an ISO time that says its zone, and writes it as an event's `at` is written. Undefined for anything else. */
export function parseTime(text: string): string | undefined {
  const day = isoTime.exec(text)?.[1];
  if (day === undefined || !isCalendarDay(day)) return undefined;
  // An offset can lead out of the years that have four digits, and those would not sort as text.
  return new Date(Math.min(Math.max(Date.parse(text), earliest), latest)).toISOString();
}

/** `Date` takes 30 February for a day in March. */
export function isCalendarDay(day: string): boolean {
  const midnight = Date.parse(`${day}T00:00:00Z`);
  return !Number.isNaN(midnight) && new Date(midnight).toISOString().startsWith(day);
}

/** What is wrong with a text that `parseTime` cannot read, as the end of a sentence about it. */
export function faultInTime(text: string): string {
  const withPlus = text.replace(/ (?=\d\d:\d\d$)/, '+');
  if (parseTime(withPlus))
    return `has a space where the + of its offset belongs. In a URL, write ${withPlus.replace('+', '%2B')}`;
  const withZone = [`${text}Z`, `${text}T23:59:59Z`].find(parseTime);
  if (withZone) return `must have a time of day and a zone, such as ${withZone} or ${withZone.replace('Z', '-05:00')}`;
  const shown = JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
  return `must be an ISO time with Z or an offset, such as 2026-10-01T19:30:00-05:00, not ${shown}`;
}

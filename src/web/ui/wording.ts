const numbers = new Intl.NumberFormat('en');
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const shortDays = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const instants = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const lists = new Intl.ListFormat('en-GB');

export const formatNumber = (number: number): string => numbers.format(number);
export const formatNames = (names: readonly string[]): string => lists.format(names);

/** A YYYY-MM-DD day, which is the same day in every time zone. */
export function formatDay(day: string): string {
  return Number.isNaN(Date.parse(day)) ? day : days.format(Date.parse(day));
}

/** The same without its year. */
export function formatShortDay(day: string): string {
  return Number.isNaN(Date.parse(day)) ? day : shortDays.format(Date.parse(day));
}

export function formatMoment(at: string): string {
  return Number.isNaN(Date.parse(at)) ? at : moments.format(Date.parse(at));
}

/** To the second, with the reader's time zone. */
export function formatInstant(at: string): string {
  return instants.format(Date.parse(at));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

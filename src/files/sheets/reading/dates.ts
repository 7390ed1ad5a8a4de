import { addDays } from 'date-fns/addDays';
import { lightFormat } from 'date-fns/lightFormat';
import { parse } from 'date-fns/parse';
import { LRUCache } from 'lru-cache';
import type { DateOrder } from '../options.js';

/** The ISO dates that a cell gives in each order. They are the same where it does not depend on the order. */
type Readings = Readonly<Record<DateOrder, string | undefined>>;

const months = 'january february march april may june july august september october november december'.split(' ');
const weekday = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/;
const timeOfDay = /[t\s,]+(at )?\d{1,2}:\d\d.*$/;
/** A year of two digits is within fifty of this one, whenever the sheet is read: row identities depend on it. */
const pivot = new Date(2020, 0, 1);

const known = new LRUCache<string, Readings>({ max: 1000, memoMethod: readingsOf });

/** Those who write dates with dots put the day first, unless they say otherwise. */
export function parseDate(cell: string, stated?: DateOrder): Readings {
  const text = cell.slice(0, 80).normalize('NFKC').toLowerCase().replace(timeOfDay, '').replace(weekday, '');
  const readings = known.memo(text);
  return !stated && readings.dmy && /^\d+\. ?\d+\./.test(text) ? settled(readings.dmy) : readings;
}

function readingsOf(text: string): Readings {
  if (/^\d{5}([.,]\d+)?$/.test(text)) return settled(fromSerial(Number(text.slice(0, 5))));
  const spaced = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3').replace(/(?<=\d)(st|nd|rd|th)( of)?\b/, '');
  const parts: string[] = spaced.match(/\d+|[a-z]+/g) ?? [];
  const numbers = parts.map(part => monthNumber(part) ?? part).join(' ');
  const read = (format: string): string | undefined => {
    const date = parse(numbers, /\d{3}$|\b\d$/.test(numbers) ? format.replace(/yy$/, 'yyyy') : format, pivot);
    return date.getFullYear() >= 1900 && date.getFullYear() < 2100 ? lightFormat(date, 'yyyy-MM-dd') : undefined;
  };
  const named = parts.findIndex(monthNumber);
  if (named > 1 || parts.filter(monthNumber).length > 1) return settled(undefined);
  if (/^\d{4} /.test(numbers)) return settled(read('yyyy M d'));
  return { dmy: read(named === 0 ? 'M d yy' : 'd M yy'), mdy: read(named === 1 ? 'd M yy' : 'M d yy') };
}

export function isDate(cell: string): boolean {
  return Object.values(parseDate(cell)).some(Boolean);
}

const dayInWords = /\d\d?(st|nd|rd|th)?( of)?[ .-]+[a-z]{3,9}[ .,-]+\d{4}|[a-z]{3,9}\.? \d\d?(st|nd|rd|th)?,? +\d{4}/gi;
const dayInFigures = /\b(\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](\d{4}|\d\d))\b/g;

/** The first date with a day, a month and a year among other words. */
export function dateIn(title: string): string | undefined {
  const text = title.slice(0, 200);
  return [...(text.match(dayInFigures) ?? []), ...(text.match(dayInWords) ?? [])].find(isDate);
}

/** The order that this date shows its file to have, if it can be read only one way. */
export function orderShownBy({ dmy, mdy }: Readings): DateOrder | undefined {
  if (dmy && !mdy) return 'dmy';
  return mdy && !dmy ? 'mdy' : undefined;
}

/** From 1, for an English month's name or its first three letters or more. */
export function monthNumber(word: string): number | undefined {
  const index = word.length > 2 ? months.findIndex(month => month.startsWith(word)) : -1;
  return index < 0 ? undefined : index + 1;
}

/** A date in a workbook as the day that it shows, and the day that earlier releases may have taken it for. */
export function workbookDate(cell: string, from1904: boolean): { date: string; formerDay?: string } {
  const daysTo1904 = 1462;
  if (from1904 && /^\d{5}(\.\d+)?$/.test(cell)) {
    const serial = Math.floor(Number(cell));
    return { date: fromSerial(serial + daysTo1904), formerDay: fromSerial(serial) };
  }
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(T.*)?$/.exec(cell) ?? [];
  const instant = Date.parse(cell) - (from1904 && !time ? daysTo1904 * 86_400_000 : 0);
  const formerDay = day && !Number.isNaN(instant) ? new Date(instant).toISOString().slice(0, 10) : day;
  return { date: cell, ...(formerDay !== day && { formerDay }) };
}

/** Spreadsheets count days from the end of 1899. */
export function fromSerial(days: number): string {
  return lightFormat(addDays(new Date(1899, 11, 30), days), 'yyyy-MM-dd');
}

function settled(date: string | undefined): Readings {
  return { dmy: date, mdy: date };
}

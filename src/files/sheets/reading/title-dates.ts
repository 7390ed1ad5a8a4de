import { isSkipped, type Skipped } from '../../../audit/report.js';
import { answerTo, question, type Answers, type Question } from '../../../errors/question.js';
import { dateOrders, type DateOrder } from '../options.js';
import { quote } from './cells.js';
import { orderShownBy, parseDate } from './dates.js';
import type { Entry } from './entries.js';

/** What becomes of the dates in a sheet's titles. */
export interface TitleDates {
  /** How they are read. They are not, unless this is given. */
  readonly order?: DateOrder | undefined;
  readonly question?: Question;
  readonly note?: string;
}

const compared = 3;

/**
 * A title's date may be the day of play, or the day that the sheet was printed or its season began, so it is read only
 * on someone's word. `isStored` shows how the same rows were read before.
 */
export async function titleDates(
  entries: readonly (Entry | Skipped)[],
  { answers, dateOrder }: { readonly answers?: Answers | undefined; readonly dateOrder?: DateOrder | undefined },
  isStored: (entries: readonly Entry[]) => Promise<boolean>,
): Promise<TitleDates> {
  const rows = entries.filter((entry): entry is Entry => !isSkipped(entry));
  const titled = rows.filter(({ block }) => block?.date);
  const written = titled[0]?.block?.date;
  if (written === undefined || rows.some(({ fields }) => fields.date)) return {};

  const readings = titled.map(({ block }) => parseDate(block?.date ?? '', dateOrder));
  const known = dateOrder ?? readings.map(orderShownBy).find(Boolean);
  const open = known ? undefined : readings.find(({ dmy, mdy }) => dmy !== mdy);
  const orders = open ? dateOrders : [known ?? 'dmy'];
  const valueOf = (order: DateOrder): string => (open ? order : 'title');
  const asked = question(
    'date',
    `A title has the date ${quote(written)}, and the rows have none. Were the games under such a title bowled on its day?`,
    [
      ...orders.map(order => [valueOf(order), open ? `Yes, as on ${open[order]}` : 'Yes, they were'] as const),
      ['none', 'No, store them with no date'],
    ],
  );
  const answer = answerTo(asked, answers);
  if (answer) return { order: orders.find(order => valueOf(order) === answer) };

  const first = titled.slice(0, compared);
  const note = `The date ${quote(written)} in a title is not read. If the games were bowled then, add a date column.`;
  // A week tells one night from another as well as a date does.
  const hasWeeks = !!answers?.week || titled.every(({ fields }) => fields.week);
  if (hasWeeks) return { note };
  for (const order of orders) if (await isStored(first.map(entry => onTitleDate(entry, order)))) return { order };
  return (await isStored(first)) ? { note } : { question: asked };
}

export function onTitleDate(entry: Entry, order: DateOrder | undefined): Entry {
  const written = order && entry.block?.date;
  if (!written || entry.fields.date) return entry;
  // One that does not fit the order is passed on as it is, and gets the usual warning.
  return { ...entry, fields: { ...entry.fields, date: parseDate(written)[order] ?? written } };
}

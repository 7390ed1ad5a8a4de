import { isSkipped, type Skipped } from '../../../audit/report.js';
import { dateOrders, type DateOrder, type SheetOptions } from '../options.js';
import { quote } from './cells.js';
import { orderShownBy, parseDate } from './dates.js';
import type { Entry } from './entries.js';
import type { Conventions, SheetGame } from './game.js';
import { outline, type Outline } from './outline.js';
import { habitsShownBy, type Habits } from './recap.js';
import { Spellings } from './spellings.js';
import type { ParsedTable } from './table.js';

export const undatedNote =
  'It has no date or week column. Add one, or next week an equal score will be taken for the same game.';

export interface Survey {
  readonly conventions: Conventions;
  readonly notes: readonly string[];
  /** The entries by which the kind of file is judged. */
  readonly first: readonly (Entry | Skipped)[];
  readonly outlines: readonly Outline[];
  readonly respell: (game: SheetGame) => SheetGame;
  /** A date that can be read both ways, where no other says which. */
  readonly openDate: string | undefined;
  readonly seasons: readonly string[];
  /** A date that goes against the stated order. */
  readonly wrongOrder: string | undefined;
}

/** How many rows are played to judge what kind of file this is, and how many are compared with each other. */
const [judged, compared] = [1000, 20_000];
const mostSeasons = 100;

/** Reads a table through once, for what only its rows together can tell. */
export async function survey(table: ParsedTable, options: SheetOptions, forLeague?: boolean): Promise<Survey> {
  const { dateOrder: stated, encoding } = options;
  const has = (...fields: string[]): boolean => table.columns.some(({ field }) => fields.includes(field ?? ''));
  const first: (Entry | Skipped)[] = [];
  const dates: Partial<Record<DateOrder | 'either', Entry>> = {};
  const votes = { seriesHandicap: 0, nightAverage: 0 };
  const outlines: Outline[] = [];
  const seasons = new Set<string>();
  const spellings = new Spellings();
  let index = -1;
  for await (const entry of table.entries(forLeague)) {
    index += 1;
    if (first.length < judged) first.push(entry);
    if (isSkipped(entry)) continue;
    spellings.add(entry.fields);
    const { season, total, marks } = entry.fields;
    if (season && seasons.size < mostSeasons) seasons.add(season);
    if (index < compared && (total ?? marks ?? entry.frames[0]) !== undefined) outlines.push(outline(entry, index));
    const readings = parseDate(entry.fields.date ?? '', stated);
    if (readings.dmy !== readings.mdy) dates[orderShownBy(readings) ?? 'either'] ??= entry;
    const shown = entry.night?.ends ? Object.entries(habitsShownBy(entry.night)) : [];
    for (const [habit, shows] of shown) votes[habit as keyof Habits] += shows ? 1 : -1;
  }

  const [shown, contrary] = dateOrders.filter(order => dates[order]);
  const order = stated ?? (contrary ? undefined : shown);
  const nightly = table.columns.some(({ field, header }) => field === 'average' && /night|series/i.test(header));
  const habits = { seriesHandicap: votes.seriesHandicap > 0, nightAverage: nightly || votes.nightAverage > 0 };
  const conventions = { ...habits, order, stated, trustsText: !!encoding };
  const notes = [
    !order &&
      dates.either &&
      `Dates such as ${quote(dates.either.fields.date ?? '')} can be read both ways. Choose the date order (--date-order dmy or mdy).`,
    habits.seriesHandicap && 'The handicap is that of the whole series, so it is shared among the games.',
    !habits.nightAverage && has('average') && 'The average is not that of each night, so it is not checked.',
    table.merged?.[0] &&
      `A blank ${table.merged.join(', ').replace(/, (?=\w+$)/, ' or ')} is taken from the row above, as for a merged cell.`,
    table.layout === 'recap' &&
      !forLeague &&
      !has('date', 'week') &&
      !first.some(entry => !isSkipped(entry) && entry.fields.week) &&
      undatedNote,
  ].filter(note => typeof note === 'string');

  const misfit = stated && dates[stated === 'dmy' ? 'mdy' : 'dmy'];
  const wrongOrder =
    misfit && `The date ${quote(misfit.fields.date ?? '')} in line ${misfit.line} is not in the order ${stated}.`;
  const { respell, notes: respelt } = spellings.settle(forLeague);
  const openDate = order || shown ? undefined : dates.either?.fields.date;
  return {
    conventions,
    notes: [...notes, ...respelt],
    respell,
    openDate,
    first,
    outlines,
    seasons: [...seasons],
    wrongOrder,
  };
}

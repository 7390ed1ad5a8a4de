import { isSkipped, type Skipped } from '../../../audit/report.js';
import { frameInPlay } from '../../../domain/bowling/frame.js';
import { perfectScore, scoreOf, sum } from '../../../domain/bowling/scoring.js';
import { settingsFrom } from '../../../domain/bowling/settings.js';
import { dateOrders, type DateOrder, type SheetOptions } from '../options.js';
import { quote } from './cells.js';
import { orderShownBy, parseDate } from './dates.js';
import type { Entry } from './entries.js';
import { fieldOf, simplify } from './fields.js';
import { readGame, type Conventions } from './game.js';
import { habitsShownBy, type Habits } from './recap.js';
import type { ParsedTable } from './table.js';

interface Survey {
  readonly conventions: Conventions;
  readonly notes: readonly string[];
  /** What the file seems to be, if it is not plainly a score sheet. */
  readonly doubt?: string;
}

/** How many rows are played to judge what kind of file this is. */
const judged = 1000;

/** Reads a table through once, for what only its rows together can tell. */
export async function survey(table: ParsedTable, options: SheetOptions): Promise<Survey> {
  const { dateOrder: stated, encoding } = options;
  const has = (...fields: string[]): boolean => table.columns.some(({ field }) => fields.includes(field ?? ''));
  const first: (Entry | Skipped)[] = [];
  const dates: Partial<Record<DateOrder | 'either', Entry>> = {};
  const votes = { seriesHandicap: 0, nightAverage: 0 };
  for await (const entry of table.entries()) {
    if (first.length < judged) first.push(entry);
    if (isSkipped(entry)) continue;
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
      `Dates such as ${quote(dates.either.fields.date ?? '')} can be read both ways. Give --date-order dmy or mdy.`,
    habits.seriesHandicap && 'The handicap is that of the whole series, so it is shared among the games.',
    !habits.nightAverage && has('average') && 'The average is not that of each night, so it is not checked.',
    table.merged?.[0] &&
      `A blank ${table.merged.join(', ').replace(/, (?=\w+$)/, ' or ')} is taken from the row above, as for a merged cell.`,
    table.layout === 'recap' &&
      !has('date', 'week') &&
      !first.some(entry => !isSkipped(entry) && entry.fields.week) &&
      'It has no date or week column. Add one, or next week an equal score will be taken for the same game.',
  ].filter(note => typeof note === 'string');

  const misfit = stated && dates[stated === 'dmy' ? 'mdy' : 'dmy'];
  const wrongOrder =
    misfit && `The date ${quote(misfit.fields.date ?? '')} in line ${misfit.line} is not in the order ${stated}.`;
  return {
    conventions,
    notes,
    doubt: wrongOrder ?? doubtAboutRecap(table, first, options) ?? doubtAbout(table, first, conventions),
  };
}

/** A column that is passed over must not hold the bowlers, or some of their games. */
function doubtAboutRecap(
  { layout, columns }: ParsedTable,
  entries: readonly (Entry | Skipped)[],
  options: SheetOptions,
): string | undefined {
  if (layout !== 'recap') return undefined;
  const twice = columns
    .map(({ header, field }) => ({ header, lost: field ? '' : (fieldOf(simplify(header)) ?? '') }))
    .find(({ lost }) => /^(game\d|handicap$)/.test(lost) && options.columns?.[lost] === undefined);
  if (twice)
    return `It has two columns for ${twice.lost}, and the second is ${quote(twice.header)}. If they are two tables side by side, put one under the other. Otherwise give --column ${twice.lost}=HEADER, or --column ${twice.lost}= for neither.`;

  const nights = entries.flatMap(entry => (!isSkipped(entry) && entry.night?.ends ? [entry.fields] : []));
  const occasions = new Set(nights.map(({ team, date, week, set }) => [team, date, week, set].join()));
  const text = columns.find(({ field, example }) => !field && /^\p{L}{2}/u.test(example));
  const named = options.columns?.name !== undefined || columns.some(({ field }) => field === 'name');
  if (named || !text || occasions.size * 2 > nights.length) return undefined;
  return `It seems to hold several bowlers, but no column is called bowler, player or name. Give --column name=HEADER, perhaps for ${quote(text.header)}, or --column name= if it has none.`;
}

/** One bad row spoils nothing. A file is doubted when its values as a whole are not what its layout says. */
function doubtAbout(
  { layout, columns }: ParsedTable,
  entries: readonly (Entry | Skipped)[],
  conventions: Conventions,
): string | undefined {
  const rows = entries.flatMap(entry => (isSkipped(entry) ? [] : [{ entry, row: readGame(entry, conventions) }]));
  const games = rows.flatMap(({ row }) => ('frames' in row ? [row] : []));
  const unreadable = rows.flatMap(({ row }) => ('fault' in row && row.fault.illegible ? [row] : []));
  const marks = rows.flatMap(({ entry: { fields } }) => (fields.id ? [] : (fields.marks ?? [])));
  const bare = games.flatMap(({ frames, written }) => (frames.length === 0 && written ? [written.total] : []));

  if (layout === 'plain text') {
    const keys = rows.filter(({ entry: { fields } }) => isKey(fields.name ?? '', fields.marks === undefined)).length;
    const clear = games.filter(
      ({ frames }) =>
        frames.some(([a, b]) => (a?.pins ?? 0) + (b?.pins ?? 0) >= 10) || !frameInPlay(frames, settingsFrom({})),
    ).length;
    const onlyGames =
      keys === 0 &&
      rows.length * 2 >= entries.length &&
      rows.every(({ entry: { fields } }) => (fields.marks?.length ?? 0) >= (fields.name ? 8 : 20));
    if (onlyGames || (clear > keys && (clear + bare.length) * 10 >= entries.length)) return undefined;
    return `It seems to be ${keys > 0 ? 'settings or a log, with a key and a value on a line' : 'text with few games in it'}. Without a header, each line should be a game, such as "Ann X 7/ 9- X -8 8/ -6 X X X81 167".`;
  }
  const counts = marks.filter(cell => /^\d{1,4}([.,]\d+)?$/.test(cell));
  if (layout === 'marks' && counts.length * 2 > marks.length) {
    const header = columns.find(({ field }) => field === 'marks')?.header ?? '';
    return `It seems to be a summary: the column ${quote(header)} holds numbers such as ${counts[0]}, where marks such as X 7/ 9- were expected. If each row is one game, give --column marks= to pass over it.`;
  }
  const high = bare.filter(total => total > perfectScore);
  if (high.length > 1 && high.length * 2 >= bare.length && bare.length === games.length) {
    return `It seems to hold series or other sums, such as ${high[0]}, where the scores of single games were expected.`;
  }
  if (bare.length > 2 && bare.length === games.length && sum(bare) < 20 * bare.length)
    return `It seems to hold points or counts, such as ${bare[0]}, where the scores of single games were expected.`;
  // The score of a frame, such as 18, can pass for the marks of two balls.
  const misfits = rows.filter(
    ({ entry: { frames }, row }) =>
      frames.every(({ marks }) => /^\d*$/.test(marks)) &&
      ('fault' in row ||
        ('frames' in row &&
          row.frames.length > 0 &&
          (row.written?.total ?? 0) > scoreOf(row.frames, settingsFrom(row.settings)) + 60)),
  );
  if (layout === 'column per frame' && misfits.length > 1 && misfits.length * 2 > rows.length)
    return 'Its columns 1 to 10 seem to hold scores or running totals, where marks such as X, 7/ or 81 were expected.';
  if (unreadable[0] && unreadable.length >= 5 && unreadable.length > 2 * games.length) {
    return `Its header is that of a score sheet, but most rows are not games. Line ${unreadable[0].line}: ${unreadable[0].fault.message}`;
  }
  return undefined;
}

/** Such as `frames:` or `0.r.max=`, where a name should be. */
function isKey(name: string, beforeNumber: boolean): boolean {
  const field = fieldOf(simplify(name));
  return (
    /^[\w-]+([._][\w-]+){2,}$/.test(name) ||
    field === 'marks' ||
    (beforeNumber && (/^ball$/i.test(name) || (!!field && field !== 'name')))
  );
}

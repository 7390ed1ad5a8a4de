import { isSkipped, type Skipped } from '../../../audit/report.js';
import { answerTo, question, unanswered, type Question } from '../../../errors/question.js';
import { ScorebookError } from '../../../errors/scorebook-error.js';
import { isBinary, mistakenFor } from '../../../io/file-kinds.js';
import type { Input } from '../../../io/source.js';
import type { Text } from '../../../io/text.js';
import { dateOrders, type SheetOptions, type SheetReading } from '../options.js';
import { quote } from './cells.js';
import { sideBySide, whichDates, whichGame, whichNames, whichOfTwo, whichOrder } from './columns.js';
import { workbookDate } from './dates.js';
import type { Entry } from './entries.js';
import { Mapping } from './fields.js';
import { readGame, type Impossible, type SheetGame } from './game.js';
import { isItBowling, whyNoSheet } from './kind.js';
import { entriesOf, type Outline } from './outline.js';
import { inWeek, planParts, type Plan } from './parts.js';
import { survey, undatedNote, type Survey } from './survey.js';
import { onTitleDate, titleDates } from './title-dates.js';
import { textTable, worksheetTable, type ParsedTable } from './table.js';

export type SheetRow = SheetGame | Impossible | Skipped;

export interface Sheet {
  readonly reading: SheetReading;
  rows(): AsyncIterable<SheetRow>;
}

interface Opening extends SheetOptions {
  /** It is for a league, which takes one season, and works out the score of a recap's `A` or `V` with no number. */
  readonly forLeague?: boolean;
  /**
   * Given by an import, which asks more than an audit does. It says whether all these games are stored already: what
   * was read one way before is not asked about again.
   */
  readonly areStored?: (games: readonly SheetGame[]) => Promise<boolean>;
  /** Given by an import: whether these are games of people who are known to bowl, in its league if it has one. */
  readonly areBowlers?: (games: readonly SheetGame[]) => Promise<boolean>;
}

/** Whatever is wrong with the file as a whole is thrown here, before any row is given. */
export async function openSheet(input: Input, options: Opening = {}, league?: string): Promise<Sheet> {
  const { problem, ...sheet } = await examine(input, options, league);
  if (problem) throw problem;
  return sheet;
}

/** A table that cannot be read is still described, so that a person can name its columns. */
export async function describeSheet(input: Input, options: SheetOptions = {}): Promise<SheetReading> {
  const { reading, problem } = await examine(input, options);
  return {
    ...reading,
    ...(problem && { problem: problem.message }),
    ...(problem?.questions && { questions: problem.questions }),
  };
}

async function examine(input: Input, options: Opening, league?: string): Promise<Sheet & { problem?: ScorebookError }> {
  const { columns, dateOrder, encoding } = options;
  function named(cause: ScorebookError): ScorebookError {
    const { code, message, questions } = cause;
    const isOnlyAsking = message === unanswered(questions ?? []).message;
    const lead = isOnlyAsking ? 'leaves something open' : 'cannot be read as a score sheet';
    return new ScorebookError(code, `${input.name} ${lead}. ${message}`, { cause, questions });
  }
  try {
    if (dateOrder && !dateOrders.includes(dateOrder))
      throw new ScorebookError('sheet.invalid-date-order', 'The date order must be dmy or mdy.');
    if (input.size > 256 * 2 ** 20) throw tooLarge('It is larger than 256 MB. Split it into several files.');
    const mapping = new Mapping(columns);
    const text = await input.text(encoding);
    const isWorkbook = text.start.startsWith('PK\x03\x04');
    const table = isWorkbook ? await workbookTable(input, mapping, options) : await textTable(linesOf(text), mapping);
    const surveyed = table.problem ? undefined : await survey(table, options, options.forLeague);
    const doubt = surveyed ? await doubtAbout(table, surveyed, mapping, options, league) : table.problem;
    const { conventions, notes = [], outlines = [], seasons = [] } = surveyed ?? {};
    const whichSeason = seasonQuestion(table, seasons);
    const isStored = async (entries: readonly Entry[]): Promise<boolean> =>
      entries.length > 0 && !!(await options.areStored?.(gamesIn(entries, conventions)));
    const isOpen = !options.answers?.season && options.forLeague && seasons.length > 1;
    const held = isOpen ? await seasonsHeld(seasons, outlines, isStored) : [];
    // A league that has only the file's last season goes on with that.
    const season = answerTo(whichSeason, options.answers) ?? (held[0] === seasons.at(-1) ? held[0] : undefined);
    const week = options.forLeague ? /^[1-9]\d*$/.exec(options.answers?.week ?? '')?.[0] : undefined;
    const plan = await planParts(
      doubt ? [] : outlines.filter(each => !season || (each.season ?? season) === season),
      options.answers ?? {},
      isStored,
    );
    const needsSeason =
      !season && (options.answers?.season ? seasons.length > 0 : isOpen && held.length < seasons.length);
    const dates = doubt || !surveyed ? {} : await titleDates(surveyed.first, options, isStored);
    const ofImport = plan.questions.length > 0 ? plan.questions : [dates.question ?? []].flat();
    const questions = needsSeason ? [whichSeason] : options.areStored ? ofImport : [];
    const problem = doubt ?? (questions.length > 0 ? unanswered(questions) : undefined);
    return {
      problem: problem && named(problem),
      reading: {
        layout: table.layout ?? null,
        encoding: isWorkbook ? null : text.encoding,
        dateOrder: conventions?.order ?? dateOrder ?? null,
        columns: table.columns.map(({ values: _, ...column }) => column),
        notes: [
          ...notes.filter(note => !dates.order || note !== undatedNote),
          ...(dates.note ? [dates.note] : []),
          ...(season ? [`Only the season ${quote(season)} is read.`] : []),
        ],
      },
      async *rows() {
        for await (const entry of following(plan, season, week, table.entries(options.forLeague))) {
          const row = isSkipped(entry) ? entry : readGame(onTitleDate(entry, dates.order), conventions, league);
          yield surveyed && 'frames' in row ? surveyed.respell(row) : row;
        }
      },
    };
  } catch (cause) {
    throw cause instanceof ScorebookError && cause.code.startsWith('sheet.') ? named(cause) : cause;
  }
}

/** What keeps the table as a whole from being read: a reason, or questions about its kind and its columns. */
async function doubtAbout(
  table: ParsedTable,
  { first, conventions, wrongOrder, openDate }: Survey,
  mapping: Mapping,
  { answers, areStored, areBowlers, forLeague }: Opening,
  league?: string,
): Promise<ScorebookError | undefined> {
  const { layout = '', columns } = table;
  const reason = wrongOrder ?? sideBySide(columns, mapping) ?? whyNoSheet(table, first);
  if (reason) return new ScorebookError('sheet.unknown-layout', reason);

  const games = gamesIn(first, conventions);
  // An audit stores nothing, and whoever gives a sheet to a league has said what it is.
  const isUnvouched = !!areStored && !forLeague && league === undefined;
  const doubt = (isKnown?: boolean): Question | undefined => isItBowling(table, games, mapping, isUnvouched, isKnown);
  const kind = doubt() && doubt(await areBowlers?.(games));
  const questions = [
    kind && !answerTo(kind, answers) && !(await areStored?.(games.slice(0, 3))) && kind,
    whichGame(columns, mapping),
    // These change what is stored, but not whether the balls give their totals.
    (areStored || layout === 'recap' || layout === 'totals') && [
      whichOfTwo(columns, mapping),
      whichNames(columns, mapping, layout),
    ],
    areStored && whichDates(columns, mapping),
    // Elsewhere a game can go without its date, but a league finds the week by it.
    forLeague && openDate && games.some(({ settings }) => settings.week === undefined) && whichOrder(openDate),
  ]
    .flat()
    .filter(each => typeof each === 'object');
  return questions.length > 0 ? unanswered(questions, 'sheet.unknown-layout') : undefined;
}

function gamesIn(entries: readonly (Entry | Skipped)[], conventions?: Survey['conventions']): SheetGame[] {
  return entries
    .flatMap(entry => (isSkipped(entry) ? [] : readGame(entry, conventions)))
    .filter(row => 'frames' in row);
}

function seasonQuestion({ columns }: ParsedTable, seasons: readonly string[]): Question {
  const header = columns.find(({ field }) => field === 'season')?.header ?? 'season';
  const text = `The column ${quote(header)} gives each row's season. Which one should be read?`;
  const asked = question(
    'season',
    text,
    seasons.map(season => [season, season]),
  );
  const all = { label: 'Every row, as one season', options: { columns: { season: '' } } };
  return { ...asked, choices: [...asked.choices, all] };
}

/** The seasons whose first games are stored already. */
async function seasonsHeld(
  seasons: readonly string[],
  outlines: readonly Outline[],
  isStored: (entries: readonly Entry[]) => Promise<boolean>,
): Promise<string[]> {
  const held: string[] = [];
  for (const season of seasons)
    if (await isStored(entriesOf(outlines.filter(each => each.season === season).slice(0, 3)))) held.push(season);
  return held;
}

/** The entries as the answers would have them. A row that is left out is told of once, and so is another season. */
async function* following(
  plan: Plan,
  season: string | undefined,
  week: string | undefined,
  entries: AsyncIterable<Entry | Skipped>,
): AsyncIterable<Entry | Skipped> {
  const told = new Set<string>();
  let index = -1;
  for await (const entry of entries) {
    index += 1;
    if (isSkipped(entry)) {
      yield entry;
      continue;
    }
    const { line, fields, block } = entry;
    const isOther = season && fields.season !== season;
    const rows = fields.season ? `The rows of the season ${quote(fields.season)}` : 'Rows with no season';
    const reason = isOther ? `${rows} are left out, from here on.` : plan.skipped.get(index);
    const subject = isOther ? rows : `${line} ${block?.worksheet}`;
    if (!reason) yield inWeek(entry, plan.weeks.get(index) ?? (fields.week || fields.date ? undefined : week));
    else if (!told.has(subject)) yield { line, reason };
    if (reason) told.add(subject);
  }
}

function linesOf(text: Text): () => AsyncGenerator<readonly string[]> {
  const mistake = mistakenFor(text);
  const code = isBinary(text) ? 'sheet.unreadable' : 'sheet.unknown-layout';
  if (mistake) throw new ScorebookError(code, `${mistake} A score sheet is CSV, text or .xlsx.`);
  return async function* () {
    let count = 0;
    for await (const batch of text.lines(line => tooLarge(`Line ${line} has more than 100,000 characters.`))) {
      count += batch.length;
      if (count > 2_000_000) throw tooLarge('It has more than 2,000,000 lines. Split it into several files.');
      yield batch;
    }
  };
}

async function workbookTable(input: Input, mapping: Mapping, { columns, answers }: SheetOptions): Promise<ParsedTable> {
  const { readWorkbook } = await import('./workbook.js');
  const worksheets = (await readWorkbook(input))
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, rows, from1904 }) => ({ ...worksheetTable(rows, mapping, name), name: quote(name), from1904 }));
  // A worksheet of standings or notes must not cost the scores beside it, nor slip in with them.
  const doubts = await Promise.all(
    worksheets.map(
      async table => table.problem ?? doubtAbout(table, await survey(table, { columns }), mapping, { answers }),
    ),
  );
  // If none is plainly a score sheet, those that may be are asked about together.
  const isRead = (index: number): boolean =>
    doubts.includes(undefined) ? !doubts[index] : !worksheets[index]?.problem && !!doubts[index]?.questions;
  const readable = worksheets.filter((_, index) => isRead(index));
  if (!readable[0]) return worksheets[0] ?? worksheetTable([], mapping);

  async function* entries(bareMarks?: boolean): AsyncIterable<Entry | Skipped> {
    for (const [index, table] of worksheets.entries()) {
      if (!isRead(index))
        yield { line: 1, reason: `The worksheet ${table.name} was not read. ${doubts[index]?.message}` };
      else
        for await (const entry of table.entries(bareMarks))
          yield readable.length > 1 ? located(dated(entry, table.from1904), table.name) : dated(entry, table.from1904);
    }
  }
  return { ...readable[0], entries };
}

function dated(entry: Entry | Skipped, from1904: boolean): Entry | Skipped {
  if (isSkipped(entry) || !entry.fields.date) return entry;
  const { date, formerDay } = workbookDate(entry.fields.date, from1904);
  return { ...entry, fields: { ...entry.fields, date }, formerDay };
}

function located(entry: Entry | Skipped, worksheet: string): Entry | Skipped {
  const note = `This line is in the worksheet ${worksheet}.`;
  if (isSkipped(entry)) return { ...entry, reason: `${entry.reason} ${note}` };
  return { ...entry, warnings: [note, ...entry.warnings] };
}

function tooLarge(message: string): ScorebookError {
  return new ScorebookError('sheet.too-large', message);
}

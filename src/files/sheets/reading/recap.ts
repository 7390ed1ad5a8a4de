import { isSkipped, type Finding, type Skipped } from '../../../audit/report.js';
import { sum } from '../../../domain/bowling/scoring.js';
import { isBlank, parseWhole, quote } from './cells.js';
import type { Entry } from './entries.js';
import type { Field } from './fields.js';
import type { Header } from './header.js';
import { parseScore, standInOf } from './totals.js';

/** A recap's row: one bowler's games of one set, and the sums that are written beside them. */
export interface Night {
  /** Empty if some game cannot be read. */
  readonly scores: readonly { readonly pins: number; readonly bowled: boolean }[];
  readonly fields: Entry['fields'];
  /** Whether this is its last game, at which its sums are checked. */
  readonly ends: boolean;
}

/** What a recap means by a column that leagues use in two ways. Its rows, taken together, settle that. */
export interface Habits {
  /** The handicap is that of the whole series, and not of one game. */
  readonly seriesHandicap: boolean;
  /** The average is that of the night, and not of the season. */
  readonly nightAverage: boolean;
}

const missed = /^([-–—x*.]*|0+([.,]0+)?|dn[bp]|dns|a|abs(ent)?|b|blind|v|vacant|bye)$/i;
const bareMark = /^(a|abs(ent)?|b|blind|v|vacant)$/i;
/** One week, and not `Through week 12` or `Week 1-5`. */
const weekTitle = /(?<!\b(?:through|thru|to|after|until|next) )\b(?:week|wk)[ .#]*(\d{1,2})\b(?![-–/.]\d| to )/i;

export function weekIn(title: string): string | undefined {
  return weekTitle.exec(title)?.[1];
}

export function isMissed(cell: string): boolean {
  return missed.test(cell);
}

/** A cell that is merged over several bowlers is saved in the first row only, so at least half the rows lack it. */
export function mergedFields({ layout, columns }: Header, rows: readonly (readonly string[])[]): Field[] {
  const having = (field: Field): typeof rows => rows.filter(cells => cells[columns.get(field) ?? -1]);
  const bowlers = layout === 'recap' ? having('name').length : 0;
  const shared = ['week', 'date', 'team', 'opponent', 'match', 'league', 'place', 'season'] as const;
  return shared.filter(field => having(field).length > 0 && having(field).length * 2 <= bowlers);
}

/** Reads a recap's rows, each in the light of those above it. */
export class RecapRows {
  readonly #cells = new Map<Field, { value: string; names: Set<string | undefined> }>();
  /** The games of the latest rows, the nearest first. */
  #above: number[][] = [];
  #week: string | undefined;

  constructor(
    private readonly merged: readonly Field[],
    private readonly bareMarks = false,
  ) {}

  /** A title such as `Week 12` holds until the next. */
  noteTitle(cells: readonly string[]): void {
    const [title = '', more] = cells.filter(cell => cell !== '');
    if (!more) this.#week = weekIn(title) ?? this.#week;
  }

  add(row: Entry, cells: readonly string[], header: Header): (Entry | Skipped)[] {
    const games = gameColumns(header).map(([, column]) => parseScore(cells[column] ?? '') ?? 0);
    if (this.#isSum(games)) return [{ line: row.line, reason: 'This row is the sum of the rows above it.' }];
    this.#above = [games, ...this.#above.slice(0, 9)];
    const week = header.columns.has('week') || header.columns.has('date') ? undefined : this.#week;
    const filled = this.#fillDown({ ...row, fields: { week, ...row.fields }, weekIsTitle: !!week });
    const scored = splitNight(filled, cells, header);
    const marked = this.bareMarks ? markedGames(filled, cells, header) : [];
    return marked.length === 0 ? scored : [...scored.filter(each => !isSkipped(each)), ...marked];
  }

  /** Whether a row adds up the rows above it, whatever its name. By chance, one game might, but hardly all. */
  #isSum(games: readonly number[]): boolean {
    const addsUp = (rows: readonly number[][]): boolean =>
      games.every(
        (pins, game) =>
          pins === sum(rows.map(row => row[game] ?? 0)) && !rows.some(row => pins > 0 && pins === row[game]),
      );
    return games.filter(Boolean).length > 1 && this.#above.some((_, last) => addsUp(this.#above.slice(0, last + 1)));
  }

  /** Gives the row the merged cells above it. A bowler's second row is another night, so the cell has ended. */
  #fillDown(row: Entry): Entry {
    const fields = { ...row.fields };
    for (const field of this.merged) {
      if (fields[field]) this.#cells.set(field, { value: fields[field], names: new Set() });
      if (this.#cells.get(field)?.names.has(fields.name) && !standInOf(fields)) this.#cells.delete(field);
      this.#cells.get(field)?.names.add(fields.name);
      fields[field] = this.#cells.get(field)?.value;
    }
    return { ...row, fields };
  }
}

function gameColumns({ columns }: Header): [field: string, column: number][] {
  return [...columns].filter(([field]) => /^game\d/.test(field));
}

/** The games of a row that are marked as absent or vacant, and have no number. */
function markedGames(row: Entry, cells: readonly string[], header: Header): Entry[] {
  return gameColumns(header).flatMap(([field, column]) => {
    const mark = cells[column] ?? '';
    if (!bareMark.test(mark)) return [];
    const fields = { ...row.fields, game: field.slice(4), total: '', [/^v/i.test(mark) ? 'vacant' : 'absent']: 'yes' };
    return [{ ...row, fields, night: { scores: [], fields: row.fields, ends: false } }];
  });
}

/** A row of a recap, as an entry for each game that has a score. */
function splitNight(row: Entry, cells: readonly string[], header: Header): (Entry | Skipped)[] {
  const { line, fields } = row;
  const numbers = gameColumns(header).map(([, column]) => parseWhole(cells[column] ?? ''));
  // League software fills an absent bowler's games with one score, and counts none of it in the series.
  const isAbsent =
    parseWhole(fields.series ?? '') === 0 &&
    numbers.length > 1 &&
    !standInOf(fields) &&
    !fields.absent &&
    numbers.every(pins => pins && pins === numbers[0]);
  const warnings = isAbsent
    ? [...row.warnings, "Equal scores with a series of 0 are an absent bowler's, so they stay out of the average."]
    : row.warnings;
  const written = gameColumns(header)
    .map(([field, column]) => ({
      ...fields,
      ...(isAbsent && { absent: 'yes' }),
      game: field.slice(4),
      total: cells[column] ?? '',
    }))
    .filter(({ total }) => !isBlank(total) && !missed.test(total));
  if (written.length === 0) return [{ line, reason: 'This row has no scores.' }];

  const scores = written.flatMap(game => {
    const pins = parseScore(game.total);
    return pins === undefined ? [] : [{ pins, bowled: !standInOf(game) }];
  });
  const night = { scores: scores.length === written.length ? scores : [], fields };
  return written.map((game, index) => ({
    ...row,
    fields: game,
    warnings,
    night: { ...night, ends: index === written.length - 1 },
    fault:
      parseScore(game.total) === undefined
        ? { message: `Game ${game.game} is ${quote(game.total)}, which is not a score.`, illegible: true }
        : undefined,
  }));
}

/** This row's vote on each habit. A habit of which the row shows nothing is left out. */
export function habitsShownBy({ scores, fields }: Night): Partial<Habits> {
  const pins = sum(scores.map(({ pins }) => pins));
  const handicap = parseWhole(fields.handicap ?? '');
  const withHandicap = parseWhole(fields.handicapSeries ?? fields.total ?? '');
  const written = parseDecimal(fields.average);
  const average = averageOf(scores);
  return {
    ...(scores.length > 1 &&
      handicap &&
      withHandicap && { seriesHandicap: withHandicap === pins + handicap && handicap % scores.length === 0 }),
    ...(written && average && { nightAverage: Math.abs(written - average) < 1 }),
  };
}

/** The handicap of each of the night's games, if it can be told. */
export function handicapOf({ scores }: Night, cell: string, { seriesHandicap }: Partial<Habits>): number | undefined {
  const handicap = (parseWhole(cell) ?? NaN) / (seriesHandicap ? scores.length : 1);
  return Number.isInteger(handicap) ? handicap : undefined;
}

/** What is wrong with the row's sums, if it has any. Leagues differ on whether a sum counts an absent score. */
export function checkNight(
  night: Night,
  name: string,
  habits: Partial<Habits>,
  warn: (warning: string) => void,
): Finding[] | undefined {
  const { scores, fields } = night;
  if (scores.length === 0) return undefined;
  const handicap = handicapOf(night, fields.handicap ?? '', habits);
  const all = scores.map(({ pins }) => pins);
  const bowled = scores.filter(score => score.bowled).map(({ pins }) => pins);
  // Gives no entry for a sum that cannot be checked, and otherwise one: its findings, which may be none.
  const check = (what: string, cell: string | undefined, handicaps: readonly number[]): Finding[][] => {
    const recorded = parseWhole(cell?.replace(/^(\d)[,. ](\d{3})$/, '$1$2') ?? '');
    if (cell && recorded === undefined)
      warn(`The ${what} ${quote(cell)} is not a whole number, so it was not checked.`);
    const sums = handicaps.flatMap(each =>
      [all, bowled].map(games => ({ games, each, computed: sum(games) + each * games.length })),
    );
    if (recorded === undefined || !sums[0]) return [];
    if (sums.some(({ computed }) => computed === recorded)) return [[]];
    const { games, each, computed } = sums.reduce((a, b) =>
      b.games.length > 0 && Math.abs(b.computed - recorded) < Math.abs(a.computed - recorded) ? b : a,
    );
    const working = games.join(' + ') + (each ? ` + ${games.length} × ${each}` : '');
    const message = `The ${what} recorded for ${name} is ${recorded}, but ${working} is ${computed}.`;
    const explanations = slips(recorded, computed, games, each, handicap);
    return [[{ check: 'score', name, message, recorded, computed, explanations }]];
  };

  const given = handicap === undefined ? [] : [handicap];
  const checks = [
    ...check('series', fields.series, [0]),
    ...check('series with handicap', fields.handicapSeries, given),
    ...check('total', fields.total, [0, ...given]),
  ];
  const recorded = parseDecimal(fields.average);
  const average = averageOf(scores);
  if (habits.nightAverage && recorded && average) {
    const computed = Math.floor(average);
    const message = `The average recorded for ${name} is ${recorded}, but the games give ${computed}.`;
    checks.push(
      Math.abs(recorded - average) < 1 ? [] : [{ check: 'score', name, message, recorded, computed, explanations: [] }],
    );
  }
  return checks.length > 0 ? checks.flat() : undefined;
}

/** The usual ways to get a sum wrong that would give this one. */
function slips(recorded: number, computed: number, games: readonly number[], added: number, handicap = 0): string[] {
  const gap = recorded - computed;
  const digits = (number: number): string => `${number}`.split('').sort().join();
  const swapped = (pins: number): boolean => digits(pins) === digits(pins + gap) && pins + gap <= 300;
  const slips: (readonly [fits: boolean, sentence: string])[] = [
    [added === 0 && gap === handicap * games.length, 'It includes the handicap.'],
    [gap === -added * games.length, 'The handicap was left out.'],
    [
      gap === -added * (games.length - 1),
      `The handicap was added once, and not for each of the ${games.length} games.`,
    ],
    ...games.map(pins => [gap === -pins - added, `The game of ${pins} was left out.`] as const),
    ...games.map(pins => [gap === pins + added, `The game of ${pins} was counted twice.`] as const),
    [digits(recorded) === digits(computed), `The digits of ${computed} were swapped.`],
    ...games.map(pins => [swapped(pins), `The game of ${pins} was added as ${pins + gap}.`] as const),
    [[10, 100].includes(Math.abs(gap)), `It is out by ${Math.abs(gap)}, as a slip in carrying would make it.`],
  ];
  return [...new Set(slips.filter(([fits]) => fits).map(([, sentence]) => sentence))];
}

function averageOf(scores: Night['scores']): number {
  const bowled = scores.filter(score => score.bowled);
  return sum(bowled.map(({ pins }) => pins)) / bowled.length;
}

function parseDecimal(cell = ''): number {
  return Number(cell.replace(',', '.'));
}

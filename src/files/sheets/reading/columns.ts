import type { Choice, Question } from '../../../errors/question.js';
import { sum } from '../../../domain/bowling/scoring.js';
import type { SheetColumn } from '../options.js';
import { isBlank, parseWhole, quote } from './cells.js';
import { isDate, parseDate } from './dates.js';
import { fieldOf, simplify, type Mapping } from './fields.js';
import { isLikelyScore, parseScore } from './totals.js';

/** A column, with its cell in each of the table's first rows. */
export interface Column extends SheetColumn {
  readonly values: readonly string[];
}

const isText = (cell: string): boolean => /^\p{L}{2}/u.test(cell) && !isDate(cell);
const isDay = (cell: string): boolean => !/^\d+$/.test(cell) && isDate(cell);
const isScore = (cell: string): boolean => isLikelyScore(parseScore(cell));

/** Whether nearly all of a column's values pass. */
function holds({ values }: Column, test: (cell: string) => boolean): boolean {
  const filled = values.filter(cell => !isBlank(cell));
  return filled.length > 0 && filled.filter(test).length >= 0.8 * filled.length;
}

/** A header that means something else, such as Location, is never offered for another field. */
function isUnknown({ header, field }: Column): boolean {
  return !field && !fieldOf(simplify(header));
}

function naming(field: string, { header, example }: Column): Choice {
  return { label: `${quote(header)}, such as ${quote(example)}`, options: { columns: { [field]: header } } };
}

function none(field: string, label: string): Choice {
  return { label, options: { columns: { [field]: '' } } };
}

/** A column that is passed over only because another has taken its field. */
function rivalIn(columns: readonly Column[], mapping: Mapping): { field: string; rivals: Column[] } | undefined {
  for (const used of columns) {
    const { field } = used;
    if (!field || mapping.mentions(field)) continue;
    // Where names differ in rank, as scratch and total do, the better one is meant.
    const isRival = ({ header }: Column): boolean =>
      /^(game\d+|handicap)$/.test(field)
        ? fieldOf(simplify(header)) === field
        : simplify(header) === simplify(used.header);
    const others = columns.filter(each => !each.field && isRival(each) && each.values.join() !== used.values.join());
    if (others.length > 0) return { field, rivals: [used, ...others] };
  }
  return undefined;
}

/** Reading one of two tables that stand side by side would lose the other in silence. */
export function sideBySide(columns: readonly Column[], mapping: Mapping): string | undefined {
  const scoring = columns.filter(({ field }) => !field || /^(game\d|frame\d|total$|marks$)/.test(field));
  const { field, rivals = [] } = rivalIn(scoring, mapping) ?? {};
  if (!rivals[1]) return undefined;
  return `It has two columns for ${field}, and the second is ${quote(rivals[1].header)}. If they are two tables side by side, put one under the other. Otherwise name the one to read (--column ${field}=HEADER).`;
}

export function whichOfTwo(columns: readonly Column[], mapping: Mapping): Question | undefined {
  const { field, rivals = [] } = rivalIn(columns, mapping) ?? {};
  if (!field) return undefined;
  // A column is named by its header, so of two with one header neither can be.
  const distinct = rivals.filter(one => rivals.every(other => other === one || other.header !== one.header));
  return {
    id: `column:${field}`,
    text: `It has two columns for ${field}. Which should be read?${distinct.length > 0 ? '' : ' To read one, give it a header of its own.'}`,
    choices: [...distinct.map(each => naming(field, each)), none(field, 'Neither')],
  };
}

/** With no names, rows of one occasion that another column tells apart may well be several bowlers'. */
export function whichNames(columns: readonly Column[], mapping: Mapping, layout: string): Question | undefined {
  if (mapping.mentions('name') || columns.some(({ field }) => /^name$|bowler$/.test(field ?? ''))) return undefined;
  const hasTeam = columns.some(({ field }) => field === 'team');
  const placing = columns.filter(({ field }) => /^(team|season|date|week|set|game|frame)$/.test(field ?? ''));
  const occasions = (columns[0]?.values ?? []).map((_, row) => placing.map(({ values }) => values[row]).join());
  const tellsApart = ({ values }: Column): boolean =>
    new Set(occasions.map((occasion, row) => `${occasion} ${values[row]}`)).size > 1.25 * new Set(occasions).size;
  const isNumbering = ({ header }: Column): boolean =>
    ['recap', 'totals'].includes(layout) && /^(bowler|player|member)?(id|no|nr|num|number)$|^$/.test(simplify(header));
  const candidates = columns
    .filter(each => isUnknown(each) && (holds(each, isText) || isNumbering(each)))
    .filter(each => tellsApart(each) || (layout === 'totals' && !hasTeam && holds(each, isText)));
  if (candidates.length === 0) return undefined;
  return {
    id: 'column:name',
    text: 'It may hold several bowlers, but no column is called bowler, player or name. Which is the name column?',
    choices: [
      ...candidates.map(each => naming('name', each)),
      none('name', hasTeam ? "None, these are the teams' own games" : "None, these are one person's games"),
    ],
  };
}

/** Without its date, a game is taken for an equal one of another day. */
export function whichDates(columns: readonly Column[], mapping: Mapping): Question | undefined {
  const isNamedByHand = mapping.has('total') || mapping.has('game1');
  if (isNamedByHand || mapping.mentions('date') || columns.some(({ field }) => field === 'date' || field === 'week'))
    return undefined;
  const candidates = columns.filter(each => isUnknown(each) && holds(each, isDay));
  if (candidates.length === 0) return undefined;
  return {
    id: 'column:date',
    text: 'No column is called date, but there are dates in it. Which column says when the games were bowled?',
    choices: [...candidates.map(each => naming('date', each)), none('date', 'None')],
  };
}

export function whichOrder(date: string): Question {
  const { dmy, mdy } = parseDate(date);
  return {
    id: 'date-order',
    text: `Dates such as ${quote(date)} can be read both ways. Which day is that?`,
    choices: [
      { label: `${dmy}, with the day first`, options: { dateOrder: 'dmy' } },
      { label: `${mdy}, with the month first`, options: { dateOrder: 'mdy' } },
    ],
  };
}

/** A column of scores that the series counts is a game, whatever its header says. */
export function whichGame(columns: readonly Column[], mapping: Mapping): Question | undefined {
  const games = columns.filter(({ field }) => /^game\d/.test(field ?? ''));
  const free = games.findIndex((_, index) => !games.some(({ field }) => field === `game${index + 1}`));
  const number = (free < 0 ? games.length : free) + 1;
  const field = `game${number}`;
  const isMissing = (column: Column): boolean =>
    columns.some(total => addsUp([...games, column], total) && /^(series|total)$/.test(total.field ?? '')) ||
    (numberIn(column) === number &&
      games.some(each => Math.abs(columns.indexOf(each) - columns.indexOf(column)) === 1));
  const column = columns.find(each => isUnknown(each) && holds(each, isScore) && isMissing(each));
  if (games.length === 0 || !column || mapping.mentions(field)) return undefined;
  return {
    id: `column:${field}`,
    text: `The column ${quote(column.header)} holds scores such as ${quote(column.example)}. Is it game ${number}?`,
    choices: [{ ...naming(field, column), label: 'Yes' }, none(field, 'No, pass it over')],
  };
}

/** For headers that are not known: the names for its columns, if their values allow only one reading. */
export function hintFor(columns: readonly Column[]): Question | undefined {
  const known = (field: string): Column[] => columns.filter(each => each.field === field);
  const unknown = columns.filter(isUnknown);
  const totals = known('total').filter(each => holds(each, isScore));
  const scores = totals.length > 0 ? totals : unknown.filter(each => holds(each, isScore));
  const games = scores.filter(
    each =>
      !addsUp(
        scores.filter(other => other !== each),
        each,
      ),
  );
  const names = known('name').length > 0 ? [] : unknown.filter(each => holds(each, isText));
  const dates = known('date').length > 0 ? [] : unknown.filter(each => holds(each, isDay));
  const areGames = games.every((each, index) => numberIn(each) === index + 1) || columns.some(it => addsUp(games, it));
  // Numbered columns may hold the balls, and a column of noughts and ones may mark scores that nobody bowled.
  const isLeftOver = (each: Column): boolean =>
    !scores.includes(each) &&
    (numberIn(each) !== undefined || (!each.field && holds(each, cell => /^[01]$/.test(cell))));
  const isSummary = columns.some(({ header }) => /^(games|lost|losses|high)/.test(simplify(header)));
  if (!games[0] || (games[1] && !areGames) || names[1] || dates[1] || isSummary || columns.some(isLeftOver))
    return undefined;

  const fields = [
    ...dates.map(each => ['date', each.header] as const),
    ...games.map((each, index) => [games[1] ? `game${index + 1}` : 'total', each.header] as const),
  ];
  const listed = games.map(({ header }) => quote(header)).join(', ');
  const choice = (label: string, name?: string): Choice => ({
    label,
    options: { columns: { ...(name !== undefined && { name }), ...Object.fromEntries(fields) } },
  });
  const [name] = names;
  // What is the same in every row may be a bowler, but just as well a bowling centre.
  const isOnePerson = name ? name.values.length > 1 && new Set(name.values).size === 1 : known('name').length === 0;
  return {
    id: 'columns',
    text: `Is it a bowling sheet with the scores of single games, without handicap, under ${listed}?`,
    choices: [
      ...(isOnePerson ? [choice("Yes, and they are one person's", '')] : []),
      ...(name ? [choice(`Yes, and ${quote(name.header)} names the bowler`, name.header)] : []),
      ...(name || isOnePerson ? [] : [choice('Yes')]),
    ],
  };
}

function numberIn({ header }: Column): number | undefined {
  return parseWhole(/\d+/.exec(header)?.[0] ?? '');
}

/** Whether in most rows the total is the sum of these columns. */
function addsUp(parts: readonly Column[], total: Column): boolean {
  const agreeing = total.values.filter(
    (cell, row) => parseWhole(cell) === sum(parts.map(({ values }) => parseScore(values[row] ?? '') ?? 0)),
  );
  return parts.length > 1 && agreeing.length * 2 > total.values.length;
}

import { aliases, fieldOf, isColumnName, type Mapping } from './fields.js';

/** Each layout, and which of the fields that only some layouts have are its own. */
const layouts = {
  'column per ball': /^frame\d+(ball|score)/,
  'column per frame': /^frame\d/,
  'row per frame': /^(ball|frame$|marks)/,
  marks: /^marks/,
  recap: /^(game\d|series|handicapSeries|average)/,
  totals: /^$/,
};
const ofSomeLayouts = /\d|^(marks|frame|series|handicapSeries|average)$/;
const frames = Array.from({ length: 10 }, (_, index) => `frame${index + 1}`);

export interface Header {
  readonly layout: keyof typeof layouts;
  readonly width: number;
  /** The column of each field that is read. */
  readonly columns: ReadonlyMap<string, number>;
}

/** What the columns mean, if this row is a header. */
export function parseHeader(cells: readonly string[], mapping: Mapping): Header | undefined {
  if (!cells.some(isColumnName) && !mapping.touches(cells)) return undefined;
  const names = mapping.rename(cells);
  // A game may hold a word such as Team and every number from 1 to 10, but not without repeating some.
  const numbers = names.filter(name => /^\d+$/.test(name));
  if (new Set(numbers).size < numbers.length) return undefined;

  const columns = findColumns(names);
  const has = (...fields: string[]): boolean => fields.some(field => columns.has(field));
  const header = (layout: Header['layout'], beyond = 0): Header => ({
    layout,
    width: cells.findLastIndex(cell => cell !== '') + 1 + beyond,
    columns: new Map([...columns].filter(([field]) => layouts[layout].test(field) || !ofSomeLayouts.test(field))),
  });

  if (frames.every(frame => has(`${frame}ball1`) && has(`${frame}ball2`))) return header('column per ball');
  if (frames.every(frame => has(frame)))
    return spreadOverBalls(columns, names) ? header('column per ball', 2) : header('column per frame');
  if (has('frame') && has('ball1', 'marks')) {
    // Here a database's id is all that tells one game's rows from another's.
    if (!has('game') && names.includes('gameid')) columns.set('game', names.indexOf('gameid'));
    return header('row per frame');
  }
  // One such word alone may be a title, or a bowler called Marks.
  if (has('marks') && Object.keys(aliases).filter(field => has(field)).length > 1 && numbers.length === 0)
    return header('marks');
  if (asRecap(columns, names)) return header('recap');
  // Numbered columns that fit no layout may well hold the balls, and to pass over them would hide that.
  // Beside a count of games, a total is that of them all.
  const isOwned = has('name', 'team') || (has('game') && has('date', 'week'));
  const doubtful = has('frame') || !isOwned || names.some(name => /\d|^games(played|bowled)?$/.test(name));
  const isStandings =
    !has('date', 'week', 'game') && names.some(name => /^(lost|losses|high(game|series))$/.test(name));
  if (mapping.fields.some(field => /^(frame|ball)/.test(field))) return undefined;
  return has('total') && (!(doubtful || isStandings) || mapping.has('total')) ? header('totals') : undefined;
}

/** The frames or balls that are still to be named, once some of them have been. */
export function unnamedFrames(fields: readonly (string | null)[]): string[] {
  const balls = frames.flatMap(frame => [`${frame}ball1`, `${frame}ball2`]);
  const begun = [balls, frames].find(all => all.some(field => fields.includes(field))) ?? [];
  return begun.filter(field => !fields.includes(field));
}

function findColumns(names: readonly string[]): Map<string, number> {
  const columns = new Map<string, number>();
  // Known names come first, in the order of `aliases`, so that a field goes to the column with its best name.
  const known = Object.values(aliases).flatMap(each => each.filter(alias => names.includes(alias)));
  for (const name of [...known, ...names]) {
    // Beside a ball's own column, "pins" are those left standing. Without one, they are those that fell.
    const field = fieldOf(name)?.replace(/(?<=\d)pins$/, names.includes(name.slice(0, -4)) ? 'leave' : '');
    if (field && !columns.has(field)) columns.set(field, names.indexOf(name));
  }
  return columns;
}

/** A frame's name that was merged over its balls is saved as that name and then empty cells. */
function spreadOverBalls(columns: Map<string, number>, names: readonly string[]): boolean {
  const starts = frames.map(frame => columns.get(frame) ?? 0);
  if (starts.some(start => names[start + 1])) return false;
  for (const [index, start] of starts.entries()) {
    for (const ball of [0, 1, 2])
      if (ball === 0 || !names[start + ball]) columns.set(`${frames[index]}ball${ball + 1}`, start + ball);
  }
  return true;
}

/** Says whether there is a column for each game, and if so settles which columns hold their sums. */
function asRecap(columns: Map<string, number>, names: readonly string[]): boolean {
  // Bare numbers head games only beside a series or a handicap, which no sheet of a few frames has.
  if (names.includes('1') && !names.includes('7') && (columns.has('series') || columns.has('handicap'))) {
    for (const [column, name] of names.entries()) if (/^[1-6]$/.test(name)) columns.set(`game${name}`, column);
  }
  const games = [...columns.keys()].filter(field => /^game\d/.test(field)).length;
  // A row of scores may hold the words Bowler and Game 1.
  const oneWillDo = columns.has('name') && !columns.has('total') && !names.some(name => /^[\dx]/.test(name));
  if (games < (oneWillDo ? 1 : 2)) return false;

  const scratch = names.findIndex(name => /^scratch(score|total)?$/.test(name));
  const total = names.findIndex(name => /^(total|totalscore|score)$/.test(name));
  for (const field of ['total', 'game']) columns.delete(field);
  if (scratch >= 0 && !columns.has('series')) columns.set('series', scratch);
  // "Total" is whichever series has no column of its own. If neither has, it may be either.
  const [open, alsoOpen] = ['series', 'handicapSeries'].filter(sum => !columns.has(sum));
  if (total >= 0 && open) columns.set(alsoOpen && columns.has('handicap') ? 'total' : open, total);
  return true;
}

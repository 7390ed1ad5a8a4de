import type { SheetColumn, SheetOptions } from '../../files/sheets/options.js';

export type Choices = Readonly<Record<string, string>>;
type Columns = NonNullable<SheetOptions['columns']>;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
const numbered = (field: string, label: string, count: number): Choices =>
  Object.fromEntries(upTo(count).map(number => [field + number, `${label} ${number}`]));

const frames = numbered('frame', 'Frame', 10);
const balls: Choices = Object.fromEntries(
  upTo(10).flatMap(frame => Object.entries(numbered(`frame${frame}ball`, `Frame ${frame}, ball`, frame < 10 ? 2 : 3))),
);

/** What a column can be said to hold, in groups. */
export const fieldGroups: Readonly<Record<string, Choices>> = {
  '': {
    '': 'Passed over',
    name: 'Bowler',
    total: 'Score',
    date: 'Date',
    season: 'Season',
    week: 'Week',
    set: 'Set',
    game: 'Game number',
    team: 'Team',
    opponent: 'Opponent',
    match: 'Match',
    handicap: 'Handicap',
    absent: 'Absent',
    vacant: 'Vacant',
    league: 'League',
    place: 'Place',
    marks: 'Marks',
  },
  'A column per game': {
    ...numbered('game', 'Game', 12),
    series: 'Series',
    handicapSeries: 'Series with handicap',
    average: 'Average',
  },
  'A column per frame': frames,
  'A column per ball': balls,
  'A row per frame': { frame: 'Frame number', ...numbered('ball', 'Ball', 3) },
};

/** What a person has said of a column stands, even while too little is named for the sheet to be read that way. */
export function fieldOf({ header, field }: SheetColumn, named: Columns = {}): string {
  return Object.keys(named).find(each => named[each] === header) ?? (field && !(field in named) ? field : '');
}

export function withField(named: Columns | undefined, column: SheetColumn, next: string): Columns {
  const others = Object.entries(named ?? {}).filter(([, header]) => header !== column.header);
  const former = fieldOf(column, named);
  // Left unsaid, a column would go back to the field that its name suggests.
  return { ...Object.fromEntries(others), ...(former && { [former]: '' }), ...(next && { [next]: column.header }) };
}

/** Once the first frame or ball is named, the names that the columns after it would have in order. */
export function restInOrder(columns: readonly SheetColumn[], named?: Columns): Columns | undefined {
  const fields = columns.map(column => fieldOf(column, named));
  for (const run of [Object.keys(frames), Object.keys(balls)]) {
    const start = fields.indexOf(run[0] ?? '');
    const following = columns.slice(start, start + run.length);
    const fits = run.every((field, index) => ['', field].includes(fields[start + index] ?? 'none'));
    if (start >= 0 && fits && run.some(field => !fields.includes(field)))
      return Object.fromEntries(run.map((field, index) => [field, following[index]?.header ?? '']));
  }
  return undefined;
}

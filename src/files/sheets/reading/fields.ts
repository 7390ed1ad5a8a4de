import { ScorebookError } from '../../../errors/scorebook-error.js';
import type { SheetOptions } from '../options.js';
import { comparable, quote } from './cells.js';

/** The names that a column may go by, best first, as {@link simplify} leaves them. */
export const aliases = {
  name: ['bowler', 'player', 'name', 'bowlername', 'playername'],
  team: ['team', 'teamname'],
  opponent: ['opponent', 'opponents', 'opposingteam', 'opp', 'vs', 'versus', 'against'],
  match: ['match', 'matchup', 'pairing'],
  date: ['date', 'playedon', 'gamedate', 'dateplayed', 'datetime', 'played'].concat(
    ['match', 'bowl', 'bowling', 'league', 'event', 'session', 'play'].map(word => `${word}date`),
    'datebowled',
  ),
  season: ['season', 'seasonname'],
  week: ['week', 'wk', 'weekno', 'weeknumber'],
  set: ['set', 'setno', 'setnumber'],
  place: ['location', 'place', 'venue', 'centre', 'center', 'alley', 'house'],
  game: ['game', 'gamenum', 'gamenumber', 'gameno', 'gamenr'],
  total: ['scratch', 'scratchscore', 'scratchtotal', 'score', 'total', 'totalscore', 'finalscore', 'runningtotal'],
  handicap: ['handicap', 'hdcp', 'hcp', 'hdc', 'hcap', 'oldhdcp'],
  absent: ['absent', 'blind', 'absentee', 'isabsent', 'isblind'],
  vacant: ['vacant', 'vacancy'],
  series: ['scratchseries', 'series', 'seriestotal', 'seriesscratch', 'scrseries', 'totalpins', 'pins', 'ss'],
  handicapSeries: ['handicap', 'hdcp', 'hcp']
    .flatMap(word => [`${word}series`, `series${word}`, `${word}total`, `total${word}`])
    .flatMap(name => [name, ...['with', 'w'].map(link => name.replace(/^(series|total)/, `$1${link}`))])
    .concat('hs', 'grandtotal'),
  average: ['nightaverage', 'nightavg', 'seriesaverage', 'seriesavg', 'average', 'avg', 'ave'],
  league: ['league', 'leaguename'],
  title: ['title'],
  scoring: ['scoring'],
  noTap: ['notap'],
  status: ['status'],
  marks: ['marks', 'frames', 'balls', 'rolls', 'throws'],
  frame: ['frame', 'framenumber', 'framenum', 'frameno'],
  id: ['scorebookid'],
} satisfies Record<string, string[]>;

export type Field = keyof typeof aliases;

const fieldsByAlias = new Map(Object.entries(aliases).flatMap(([field, names]) => names.map(name => [name, field])));

const numbered: readonly (readonly [pattern: RegExp, field: string])[] = [
  [/^(?:game|gm|g|score)0?([1-9]\d?)(?:score|scratch)?$/, 'game$1'],
  [/^([1-9])(?:st|nd|rd|th)game$/, 'game$1'],
  [/^(?:frame|fr|f)?0?(10|[1-9])(?:st|nd|rd|th)?(?:frame)?$/, 'frame$1'],
  [/^(?:frame|fr|f)?0?(10|[1-9])(?:st|nd|rd|th)?(?:frame)?(?:score|total)$/, 'frame$1score'],
  [/^(?:frame|fr|f)0?(10|[1-9])(?:ball|throw|roll|shot|[btr])?([1-3])(pins|leave|split|bowler)?$/, 'frame$1ball$2$3'],
  [/^(?:ball|throw|roll|shot|[btr])?([1-3])(pins|leave|split|bowler)?$/, 'ball$1$2'],
];
const ordinalBall = /^(?:(first|1st)|(second|2nd)|third|3rd|fill|bonus)(?:ball|throw|roll|shot)/;
const gamesInWords = new Map(
  [
    'gameone gametwo gamethree gamefour gamefive gamesix',
    'firstgame secondgame thirdgame fourthgame fifthgame sixthgame',
  ].flatMap(names => names.split(' ').map((name, index) => [name, `game${index + 1}`])),
);

/** League software heads its games -1-, -2- and -3-. */
export function simplify(cell: string): string {
  const name = cell
    .replace(/^- ?(\d+) ?-$/, 'game$1')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
  return gamesInWords.get(name) ?? name;
}

/** What a simplified name means: a {@link Field}, or one with numbers, such as `game2` or `frame10ball3split`. */
export function fieldOf(name: string): string | undefined {
  const plain = name.replace(ordinalBall, (_, first, second) => (first ? 'b1' : second ? 'b2' : 'b3'));
  const [pattern, field = ''] = numbered.find(([each]) => each.test(plain)) ?? [];
  return fieldsByAlias.get(name) ?? (pattern && plain.replace(pattern, field));
}

/** Whether a header might hold this cell. It is asked of every cell of a sheet. */
export function isColumnName(cell: string): boolean {
  if (cell.length < 2 || !/^\W*[a-z]|^-\W*1\W*-$|^1st/i.test(cell)) return false;
  const name = simplify(cell);
  return fieldsByAlias.has(name) || /^(f(rame|r)?|game|gm?)0?1\D*1?$|^1stgame$/.test(name);
}

/** The columns that a person has named. */
export class Mapping {
  /** By header. */
  readonly #fields = new Map<string, string>();
  readonly #spokenFor = new Set<string | undefined>();

  constructor(columns: SheetOptions['columns'] = {}) {
    for (const [given, header] of Object.entries(columns)) {
      const field = given === 'id' ? given : fieldOf(simplify(given));
      if (!field)
        throw invalid(
          `There is no field ${quote(given)}. There are ${Object.keys(aliases).join(', ')}, and game1, frame1, frame1ball1 and so on.`,
        );
      const key = comparable(header.trim());
      if (this.#fields.has(key))
        throw invalid(`The column ${quote(header)} cannot be both ${this.#fields.get(key)} and ${field}.`);
      if (key) this.#fields.set(key, field);
      this.#spokenFor.add(field);
    }
  }

  has(field: string): boolean {
    return this.fields.includes(field);
  }

  /** The fields that have been given a column. */
  get fields(): string[] {
    return [...this.#fields.values()];
  }

  /** Whether the field has been given a column, or is said to have none. */
  mentions(field: string): boolean {
    return this.#spokenFor.has(field);
  }

  /** The named headers that this row lacks. */
  missingFrom(cells: readonly string[]): string[] {
    const present = this.#fields.size > 0 ? cells.map(comparable) : [];
    return [...this.#fields.keys()].filter(header => !present.includes(header));
  }

  /** Whether this row has a header that was named. */
  touches(cells: readonly string[]): boolean {
    return this.missingFrom(cells).length < this.#fields.size;
  }

  /** A header's simplified names, as if each named column had the best name of its field, and no rival. */
  rename(cells: readonly string[]): string[] {
    return cells.map(cell => {
      const field = this.#fields.get(comparable(cell));
      if (field) return aliases[field as Field]?.[0] ?? field;
      return this.#spokenFor.size > 0 && this.#spokenFor.has(fieldOf(simplify(cell))) ? '?' : simplify(cell);
    });
  }
}

function invalid(message: string): ScorebookError {
  return new ScorebookError('sheet.invalid-column', message);
}

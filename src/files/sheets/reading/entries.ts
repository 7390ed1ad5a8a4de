import type { Skipped } from '../../../audit/report.js';
import type { Block } from './blocks.js';
import { isBlank, quote, type Row } from './cells.js';
import type { Fault } from './fault.js';
import type { Field } from './fields.js';
import type { Header } from './header.js';
import type { Night } from './recap.js';

/** The cells that tell of one ball. */
export type WrittenBox = Readonly<Record<'pins' | 'leave' | 'split' | 'bowler', string>>;

export interface WrittenFrame {
  readonly marks: string;
  readonly balls: readonly WrittenBox[];
  readonly total: string;
}

/** What a sheet says about one game, still as text, whichever layout it came in. */
export interface Entry {
  readonly line: number;
  readonly fields: Readonly<Partial<Record<Field, string>>>;
  /** Empty where the whole game is in the field `marks`. */
  readonly frames: readonly WrittenFrame[];
  readonly warnings: readonly string[];
  /** Why its rows make no game. */
  readonly fault?: Fault;
  /** The row of a recap that it is part of. */
  readonly night?: Night;
  readonly block?: Block;
  /** Its week is that of a title above it. */
  readonly weekIsTitle?: boolean;
  /** The day under which earlier releases, which misread some of a workbook's dates, stored it. */
  readonly formerDay?: string;
}

/** The bowler of a row that names none. */
export const nameless = 'Bowler';

export const summaryLabel =
  /(^|\S )((sub-?)?totals?|averages?|avg|summary|series)[.:]?$|^(sum|mean|all (events|games))[.:]?$/i;
const teamWords = 'team|totals?|handicap|hdcp|hcp|scratch|pins|points|pts|games';
/** What a recap has under a team's bowlers, such as `Team`, `+ Hdcp` or `Games won`. */
const teamLabel = new RegExp(`^[-+*( ]*(${teamWords})(\\W+(${teamWords}|won|lost|with|w|plus))*[.:*) ]*$`, 'i');

const resultLabel = /^(opponents?|difference|margin|result|won\W+lost|(high|low|best) (game|score)s?)[.:]?$/i;
/** In place of a date or a week only, since Best and Max are names. */
const extremeLabel = /^(best|worst|high(est)?|low(est)?|max(imum)?|min(imum)?|median)\b/i;

const keysOf = (frame: string, marks = frame): { marks: string; total: string; balls: string[][] } => ({
  marks,
  total: `${frame}score`,
  balls: [1, 2, 3].map(ball => ['', 'leave', 'split', 'bowler'].map(detail => `${frame}ball${ball}${detail}`)),
});
const tenFrames = Array.from({ length: 10 }, (_, index) => keysOf(`frame${index + 1}`));

export function readEntry({ line, cells: written }: Row, header: Header, isFirst: boolean): Entry | Skipped {
  const { layout, columns, width } = header;
  const cells = rejoinMarks(written, header);
  const at = (field = ''): string => {
    const cell = cells[columns.get(field) ?? -1] ?? '';
    // Nan and Na are names.
    return cell === '' || field === 'name' || field === 'team' || !isBlank(cell) ? cell : '';
  };
  const fields: Partial<Record<Field, string>> = {};
  for (const field of columns.keys()) if (!/\d/.test(field) && at(field)) fields[field as Field] = at(field);
  // In a tournament's results, a place is a rank.
  if (layout === 'recap' && /^t?\d{1,3}(st|nd|rd|th|\.)?$/i.test(fields.place ?? '')) delete fields.place;

  const name = fields.name ?? fields.team;
  const places = [name ?? cells.find(cell => cell !== ''), fields.date, fields.week, fields.game, fields.marks];
  const ofScores = layout === 'recap' || layout === 'totals';
  const label =
    places.find(cell => cell && summaryLabel.test(cell)) ??
    (ofScores && [teamLabel, resultLabel].some(each => each.test(fields.name ?? '')) ? name : undefined) ??
    [fields.date, fields.week].find(cell => cell && ofScores && extremeLabel.test(cell));
  if (label && !fields.id) return { line, reason: `${quote(label)} is a summary row, not a game.` };
  if (cells.every(cell => /^[-–—=_]*$/.test(cell))) return { line, reason: 'This row holds only dashes.' };
  if (layout === 'recap' && columns.has('name') && !fields.name)
    return { line, reason: 'This row has no name, so it is taken for a summary.' };

  const keys = layout === 'row per frame' ? [keysOf('', 'marks')] : layout.startsWith('column') ? tenFrames : [];
  const frames = keys.map(({ marks, total, balls }) => ({
    marks: at(marks),
    total: at(total),
    balls: balls.map(([pins, leave, split, bowler]) => ({
      pins: at(pins),
      leave: at(leave),
      split: at(split),
      bowler: at(bowler),
    })),
  }));
  if (frames.length > 0) delete fields.marks;
  // Under frames' names that span their balls there is often a second header: `1,2,1,2` or `Ball 1,Ball 2`.
  const labels = fields.name ? '' : frames.flatMap(({ balls }) => balls.map(({ pins }) => pins)).join('');
  if (/^(\D*1\D*2){10}\D*3\D*$/.test(labels)) return { line, reason: 'This row is part of the header.' };

  const extra = cells.slice(width).find(cell => cell !== '');
  const warnings = extra ? [`The row is longer than the header, so ${quote(extra)} was not read.`] : [];
  if (!name && !frames[0]?.balls[0]?.bowler && layout !== 'row per frame') {
    const hasColumn = columns.has('name') || columns.has('team');
    const cause = hasColumn
      ? 'The name is blank, so the game goes'
      : 'No column is called bowler, player, name or team, so games go';
    if (hasColumn || isFirst) warnings.push(`${cause} under "${nameless}".`);
    // In a list of one person's own scores, a row with no name is no summary.
    if (!hasColumn && (layout === 'recap' || layout === 'totals')) fields.name = nameless;
  }
  return { line, fields, frames, warnings };
}

/** A list of balls such as `10,7,3` that was typed without quotes runs over into the cells after its own. */
function rejoinMarks(cells: readonly string[], { layout, columns, width }: Header): readonly string[] {
  const column = columns.get('marks');
  if (layout !== 'marks' || column === undefined) return cells;
  const surplus = cells.findLastIndex(cell => cell !== '') + 1 - width;
  const end = column + 1 + surplus;
  const marks = cells.slice(column, Math.max(column, end));
  if (marks.length < 2 || marks.some(cell => cell.length > 5)) return cells;
  return [...cells.slice(0, column), marks.join(','), ...cells.slice(end)];
}

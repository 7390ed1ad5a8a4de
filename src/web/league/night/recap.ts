import type { Recap } from '../../../operations/leagues/recap.js';
import { perfectScore } from '../../../domain/bowling/scoring.js';
import { keyOf } from '../../../domain/league/state.js';
import type { CountedLine, LineUps, MatchResult } from '../../../projections/league/view.js';

/** One row of the grid, as it is typed. */
export interface Row {
  readonly team: string;
  readonly name: string;
  readonly cells: readonly string[];
  /** Only where handicaps count as they are stated. */
  readonly handicap?: string;
}

export const vacancy = 'Vacant';

export function isVacancy(name: string): boolean {
  return /^vacan(t|cy)( \d+)?$/i.test(name.trim());
}

/** `a` is for absent and `b` for blind, as sheets have it. Undefined for what is no score. */
export function parseCell(cell: string): number | 'absent' | null | undefined {
  const text = cell.trim();
  if (text === '') return null;
  if (/^[abv]$/i.test(text)) return 'absent';
  return /^\d+$/.test(text) && Number(text) <= perfectScore ? Number(text) : undefined;
}

/** Whether no further key could belong to this cell, as after `45` or `187` but not after `18`. */
export function isComplete(cell: string): boolean {
  const score = parseCell(cell);
  return score === 'absent' || (typeof score === 'number' && score * 10 > perfectScore);
}

/** What the league has of a match, and for a team with nothing yet its roster. */
export function rowsOf({ sides, forfeited }: MatchResult, { bowlers }: LineUps, games: number, stated: boolean): Row[] {
  const numbers = Array.from({ length: games }, (_, index) => index + 1);
  return sides.flatMap(({ team, lines }): Row[] => {
    if (lines.length === 0) {
      const roster = forfeited.includes(team) ? [] : bowlers.filter(bowler => bowler.team === team);
      return roster.map(({ name }) => ({ team, name, cells: numbers.map(() => '') }));
    }
    const who = (line: CountedLine): string => nameOf(line, lines);
    return [...new Set(lines.map(who))].map(name => {
      const own = lines.filter(line => who(line) === name);
      const cells = numbers.map(number => cellOf(own.find(line => line.number === number)));
      return { team, name, cells, handicap: stated ? String(own[0]?.handicap) : undefined };
    });
  });
}

/** Vacancies may all be stored under one name, or as `Blind`, so those of a team's game are numbered. */
export function nameOf(line: CountedLine, lines: readonly CountedLine[]): string {
  if (line.kind !== 'vacant') return line.bowler ?? line.line;
  const place = lines.filter(({ kind, number }) => kind === 'vacant' && number === line.number).indexOf(line) + 1;
  return place > 1 ? `${vacancy} ${place}` : vacancy;
}

function cellOf(line: CountedLine | undefined): string {
  if (!line) return '';
  return line.kind === 'absent' || line.kind === 'vacant' ? 'a' : String(line.score);
}

/** The rows that hold something, or the first thing that is wrong with them. */
export function linesOf(rows: readonly Row[]): Recap['lines'] | string {
  const filled = rows.filter(({ cells }) => cells.some(cell => parseCell(cell) !== null));
  for (const { name, team, cells } of filled) {
    if (name.trim() === '') return `A row of ${team} has scores and no name.`;
    const wrong = cells.findIndex(cell => parseCell(cell) === undefined);
    if (wrong >= 0) {
      return `Game ${wrong + 1} of ${name} is “${cells[wrong]}”. Type a score up to ${perfectScore}, or A for absent.`;
    }
  }
  return filled.map(({ name, team, cells, handicap }) => ({
    bowler: isVacancy(name) ? null : name.trim(),
    team,
    scores: cells.map(cell => parseCell(cell) ?? null),
    handicap: handicap ? Number(handicap) : undefined,
  }));
}

/** Whether the rows change or empty something that was entered, and do not only add to it. */
export function altersEntered(rows: readonly Row[], entered: readonly Row[]): boolean {
  return entered.some(({ team, name, cells, handicap }) => {
    const row = rows.find(each => each.team === team && keyOf(each.name) === keyOf(name));
    const differs = (cell: string, game: number): boolean => parseCell(cell) !== parseCell(row?.cells[game] ?? '');
    return cells.some((cell, game) => cell !== '' && (differs(cell, game) || handicap !== row?.handicap));
  });
}

/** What a row counts with. The handicap is null for someone new, whose first night gives it. */
export function termsOf(
  { name, handicap }: Pick<Row, 'name' | 'handicap'>,
  lineUps: LineUps,
): { handicap: number | null; absent: number } {
  const known = lineUps.bowlers.find(bowler => keyOf(bowler.name) === keyOf(name));
  const { score, handicap: vacant } = lineUps.vacancy;
  const derived = isVacancy(name) ? vacant : (known?.handicap ?? null);
  return { handicap: handicap ? Number(handicap) : derived, absent: known?.absentScore ?? score };
}

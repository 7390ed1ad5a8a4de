import type { RecapLine } from '../../../services/leagues/recap.js';
import { perfectScore } from '../../../domain/bowling/scoring.js';
import { keyOf } from '../../../domain/league/state.js';
import type { Answers } from '../../../errors/question.js';
import type { CountedLine, LineUps, MatchResult } from '../../../projections/league/view.js';
import { formatNames } from '../../ui/wording.js';
import { vacanciesFor } from './uneven.js';

/** One row of the grid, as it is typed. */
export interface Row {
  readonly team: string;
  readonly name: string;
  readonly cells: readonly string[];
  /** Only where handicaps count as they are stated. */
  readonly handicap?: string;
  /** By game, the absent or vacancy score that counts already. */
  readonly standIns?: readonly (number | null)[];
}

export const vacancy = 'Vacant';

export function isVacancy(name: string): boolean {
  return /^vacan(t|cy)( \d+)?$/i.test(name.trim());
}

type Score = number | 'absent' | 'vacant';

/** `A` is for absent, `B` for blind and `V` for vacant, as sheets have it. Undefined for what is no score. */
function parseCell(cell: string): Score | null | undefined {
  const text = cell.trim();
  if (text === '') return null;
  if (/^[abv]$/i.test(text)) return /v/i.test(text) ? 'vacant' : 'absent';
  return /^\d+$/.test(text) && Number(text) <= perfectScore ? Number(text) : undefined;
}

/** What a row has in a game. The league gives a vacancy its score, so a number there is none. */
export function scoreIn({ name, cells }: Row, game: number): Score | null | undefined {
  const score = parseCell(cells[game] ?? '');
  if (!isVacancy(name) || score === null) return score;
  return typeof score === 'string' ? 'vacant' : undefined;
}

/** Whether no further key could belong to this cell, as after `45` or `187` but not after `18`. */
export function isComplete(cell: string): boolean {
  const score = parseCell(cell);
  return typeof score === 'string' || (typeof score === 'number' && score * 10 > perfectScore);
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
    return inOrder(lines, who).map(name => {
      const own = lines.filter(line => who(line) === name);
      const byGame = numbers.map(number => own.find(line => line.number === number));
      const standIns = byGame.map(line => (line?.kind === 'absent' || line?.kind === 'vacant' ? line.score : null));
      return {
        team,
        name,
        cells: byGame.map(cellOf),
        standIns,
        handicap: stated ? String(own[0]?.handicap) : undefined,
      };
    });
  });
}

/** Someone who came in for a later game stands where they bowled, so that saving again moves nobody's position. */
function inOrder(lines: readonly CountedLine[], who: (line: CountedLine) => string): string[] {
  const names: string[] = [];
  for (const [index, line] of lines.entries()) {
    if (names.includes(who(line))) continue;
    const below = lines.slice(index).find(each => each.number === line.number && names.includes(who(each)));
    names.splice(below ? names.indexOf(who(below)) : names.length, 0, who(line));
  }
  return names;
}

/** Vacancies may all be stored under one name, or as `Blind`, so those of a team's game are numbered. */
export function nameOf(line: CountedLine, lines: readonly CountedLine[]): string {
  if (line.kind !== 'vacant') return line.bowler ?? line.line;
  const place = lines.filter(({ kind, number }) => kind === 'vacant' && number === line.number).indexOf(line) + 1;
  return place > 1 ? `${vacancy} ${place}` : vacancy;
}

function cellOf(line: CountedLine | undefined): string {
  if (!line) return '';
  if (line.kind === 'vacant') return 'V';
  return line.kind === 'absent' ? 'A' : String(line.score);
}

/** The first thing that is wrong with the rows. */
export function faultIn(rows: readonly Row[], { vacancy: { score } }: LineUps): string | undefined {
  for (const row of rows) {
    const { name, team, cells } = row;
    if (name.trim() === '' && cells.some(cell => (parseCell(cell) ?? 'vacant') !== 'vacant'))
      return `A row of ${team} has scores and no name.`;
    const wrong = cells.findIndex((_, game) => scoreIn(row, game) === undefined);
    if (wrong < 0) continue;
    return isVacancy(name)
      ? `A vacancy of ${team} has “${cells[wrong]}” in game ${wrong + 1}, but scores ${score} in this league. Type V, or the name of whoever bowled it.`
      : `Game ${wrong + 1} of ${name} is “${cells[wrong]}”. Type a score up to ${perfectScore}, A for absent, or V for vacant.`;
  }
  return undefined;
}

/** The rows that hold something. The games of a row that are vacant make a line of their own. */
export function linesOf(rows: readonly Row[]): RecapLine[] {
  return rows.flatMap(row => {
    const { name, team, cells } = row;
    const all = cells.map((_, game) => scoreIn(row, game) ?? null);
    const handicap = row.handicap ? Number(row.handicap) : undefined;
    const lines: RecapLine[] = [
      { bowler: name.trim(), team, scores: all.map(score => (score === 'vacant' ? null : score)), handicap },
      {
        bowler: null,
        team,
        scores: all.map(score => (score === 'vacant' ? 'absent' : null)),
        handicap: isVacancy(name) ? handicap : undefined,
      },
    ];
    return lines.filter(({ scores }) => scores.some(score => score !== null));
  });
}

/** A recap replaces the night of the teams that it names, so one whose scores were all emptied is named with none. */
export function withEmptied(lines: readonly RecapLine[], entered: readonly RecapLine[]): RecapLine[] {
  const emptied = new Set(entered.map(({ team }) => team).filter(team => lines.every(line => line.team !== team)));
  return [...lines, ...[...emptied].map(team => ({ bowler: null, team, scores: [] }))];
}

/** Whether the lines change or empty something that was entered, and do not only add to it. */
export function altersEntered(lines: readonly RecapLine[], entered: readonly RecapLine[]): boolean {
  const typed = cellsOf(lines);
  return cellsOf(entered).some(was => {
    const at = typed.findIndex(now => now.key === was.key && (now.handicap ?? was.handicap) === was.handicap);
    // Vacancies are alike, so each stands for one only.
    if (at >= 0) typed.splice(at, 1);
    return at < 0;
  });
}

function cellsOf(lines: readonly RecapLine[]): { key: string; handicap: number | undefined }[] {
  return lines.flatMap(({ bowler, team, scores, handicap }) =>
    scores.flatMap((score, game) =>
      score === null ? [] : [{ key: JSON.stringify([team, bowler && keyOf(bowler), game, score]), handicap }],
    ),
  );
}

/** The rows of any vacancies that make the teams even. Games whose line-ups are as they were entered raise no question. */
export function vacancyRows(
  lines: readonly RecapLine[],
  entered: readonly RecapLine[],
  teams: readonly string[],
  answers: Answers,
): Row[] {
  const sidesIn = (some: readonly RecapLine[], game: number): Parameters<typeof vacanciesFor>[0] =>
    teams.map(team => ({
      team,
      bowlers: some.filter(it => it.team === team && (it.scores[game] ?? null) !== null).length,
    }));
  const games = Array.from({ length: Math.max(0, ...lines.map(({ scores }) => scores.length)) }, (_, game) => game);
  const sizesIn = (some: readonly RecapLine[], game: number): string => JSON.stringify(sidesIn(some, game));
  const changed = games.filter(game => sizesIn(lines, game) !== sizesIn(entered, game));
  return changed.flatMap(game => {
    const alike = changed.filter(other => sizesIn(lines, other) === sizesIn(lines, game));
    if (alike[0] !== game) return [];
    const which = `${alike.length > 1 ? 'games' : 'game'} ${formatNames(alike.map(each => String(each + 1)))}`;
    const cells = games.map(each => (alike.includes(each) ? 'V' : ''));
    return [...vacanciesFor(sidesIn(lines, game), which, answers)].flatMap(([team, length]) =>
      Array.from({ length }, () => ({ team, name: vacancy, cells })),
    );
  });
}

/** What a row counts in a game, without and with handicap. The handicap is null for someone new. */
export function countedIn(
  row: Row,
  game: number,
  lineUps: LineUps,
): { pins: number; handicap: number | null } | undefined {
  const score = scoreIn(row, game);
  if (score === null || score === undefined) return undefined;
  const { handicap, absent } = termsOf(score === 'vacant' && !isVacancy(row.name) ? { name: vacancy } : row, lineUps);
  if (typeof score === 'number') return { pins: score, handicap };
  const isAsEntered = (score === 'vacant') === isVacancy(row.name);
  return { pins: (isAsEntered ? row.standIns?.[game] : null) ?? absent, handicap };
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

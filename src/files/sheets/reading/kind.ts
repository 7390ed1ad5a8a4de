import { isSkipped, type Skipped } from '../../../audit/report.js';
import { frameInPlay } from '../../../domain/bowling/frame.js';
import { perfectScore, scoreOf } from '../../../domain/bowling/scoring.js';
import { settingsFrom } from '../../../domain/bowling/settings.js';
import { question, type Question } from '../../../errors/question.js';
import { quote } from './cells.js';
import { nameless, type Entry } from './entries.js';
import { fieldOf, simplify, type Mapping } from './fields.js';
import { readGame, type SheetGame } from './game.js';
import type { ParsedTable } from './table.js';
import { isLikelyScore } from './totals.js';

const bowlingWords = /bowl|strike|spare|lanes?\b|frame|\bpins?\b|pinfall|scratch|series|hdcp|hcp|handicap|alley/i;

/** Why a table is no score sheet. One bad row spoils nothing: it is judged by what most of its values are. */
export function whyNoSheet(table: ParsedTable, entries: readonly (Entry | Skipped)[]): string | undefined {
  const { layout, columns } = table;
  const rows = entries.flatMap(entry => (isSkipped(entry) ? [] : [{ entry, row: readGame(entry) }]));
  const games = rows.flatMap(({ row }) => ('frames' in row ? [row] : []));
  const unreadable = rows.flatMap(({ row }) => ('fault' in row && row.fault.illegible ? [row] : []));
  const bare = bareScores(games);

  if (layout === 'plain text') {
    const keys = rows.filter(({ entry: { fields } }) => isKey(fields.name ?? '', fields.marks === undefined)).length;
    const marked = rows.filter(({ entry }) => entry.fields.marks !== undefined);
    // Any row of small numbers reads as balls, so a line must have more than that to show.
    const clear = marked.filter(
      ({ entry, row }) => /x|\d\//i.test(entry.fields.marks ?? '') || ('frames' in row && isConvincing(row)),
    ).length;
    const onlyGames =
      keys === 0 &&
      rows.length * 2 >= entries.length &&
      games.every(game => isConvincing(game) || isUnderWay(game)) &&
      rows.every(({ entry: { fields } }) => (fields.marks?.length ?? 0) >= (fields.name ? 8 : 20));
    if (onlyGames || (clear > keys && clear * 2 >= marked.length && (clear + bare.length) * 10 >= entries.length))
      return undefined;
    return `It seems to be ${keys > 0 ? 'settings or a log, with a key and a value on a line' : 'text with few games in it'}. Without a header, each line should be a game, such as "Ann X 7/ 9- X -8 8/ -6 X X X81 167".`;
  }
  const marks = rows.flatMap(({ entry: { fields } }) => (fields.id ? [] : (fields.marks ?? [])));
  const counts = marks.filter(cell => /^\d{1,4}([.,]\d+)?$/.test(cell));
  if (layout === 'marks' && counts.length * 2 > marks.length) {
    const header = columns.find(({ field }) => field === 'marks')?.header ?? '';
    return `It seems to be a summary: the column ${quote(header)} holds numbers such as ${counts[0]}, where marks such as X 7/ 9- were expected. If each row is one game, pass over that column (--column marks=).`;
  }
  const high = bare.filter(total => total > perfectScore);
  if (high.length > 1 && high.length * 2 >= bare.length && bare.length === games.length) {
    return `It seems to hold series or other sums, such as ${high[0]}, where the scores of single games were expected.`;
  }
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

/** Balls show a file to be bowling. Names and numbers alone could be of anything. With `isUnvouched`, less is enough for a doubt. */
export function isItBowling(
  table: ParsedTable,
  games: readonly SheetGame[],
  mapping: Mapping,
  isUnvouched: boolean,
  areBowlers = false,
): Question | undefined {
  const bare = bareScores(games);
  if (bare.length < 2 || bare.length < games.length) return undefined;
  const ask = (doubt: string): Question =>
    question('bowling', `${doubt} Are they the scores of bowling games?`, [['yes', 'Yes, they are']]);
  const examples = bare.slice(0, 3).join(', ');
  if (!bare.some(isLikelyScore) || bare.filter(isLikelyScore).length * 4 < bare.length)
    return ask(`It seems to hold points or counts, such as ${examples}.`);

  if (areBowlers || bowlingWords.test(table.heading) || mapping.has('total') || mapping.has('game1')) return undefined;
  const unknown = table.columns.filter(({ field }) => !field);
  const isOfSomethingElse = table.layout === 'totals' && unknown.length * 2 >= table.columns.length;
  // Marks and percentages end at 100, and nobody bowls over 250 all the time.
  const low = bare.filter(score => score <= 100).length / bare.length;
  const isUnusual =
    low === 1 || (low > 0.5 && unknown.length > 0) || (bare.length > 3 && bare.every(score => score > 250));
  // The scores of darts lie where a bowler's do. But they are a player's, and they vary far more.
  const isOfOtherGame = isUnvouched && (/player/i.test(table.heading) || varyWidely(games));
  return isOfOtherGame || isOfSomethingElse || isUnusual
    ? ask(`Nothing in it speaks of bowling, and numbers such as ${examples} could be of anything.`)
    : undefined;
}

/** Whether most people's best score is over twice their worst. */
function varyWidely(games: readonly SheetGame[]): boolean {
  const names = [...new Set(games.map(({ bowler }) => bowler.name))];
  const scores = names.map(name => bareScores(games.filter(({ bowler }) => bowler.name === name)));
  return scores.filter(own => Math.max(...own) > 2 * Math.min(...own)).length * 2 > names.length && names.length > 1;
}

function bareScores(games: readonly SheetGame[]): number[] {
  return games.flatMap(({ frames, written }) => (frames.length === 0 && written ? [written.total] : []));
}

/** It has a mark, or is a whole game that someone might bowl. */
function isConvincing({ frames }: SheetGame): boolean {
  const rules = settingsFrom({});
  return (
    frames.some(([a, b]) => (a?.pins ?? 0) + (b?.pins ?? 0) >= 10) ||
    (!frameInPlay(frames, rules) && isLikelyScore(scoreOf(frames, rules)))
  );
}

/** Someone's unfinished game, with no total that speaks against it. */
function isUnderWay({ bowler, frames, written }: SheetGame): boolean {
  return bowler.name !== nameless && (!written || written.total === scoreOf(frames, settingsFrom({})));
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

import { comparable } from './reading/cells.js';
import type { SheetGame } from './reading/game.js';
import { areAlike, type StoredGames } from './stored-games.js';
import { boxesOf, contentOf, labelOf, type StoredLine } from './stored-line.js';

/** The stored game that a row stands for, or else one that only looks like it, which a person must compare. */
export interface Match {
  readonly stored?: StoredLine;
  readonly lookalike?: StoredLine;
}

/** A row beside a stored game that no other row accounts for. */
interface Pair {
  readonly row: SheetGame;
  readonly stored: StoredLine;
  /** How many boxes both have filled in alike, and how many differently. */
  readonly same: number;
  readonly different: number;
  readonly identical: boolean;
}

/** The grounds for matching a row with a stored game, the surest first. A familiar sheet is one imported before. */
const rules: readonly ((pair: Pair, familiar: boolean) => boolean)[] = [isMended, isRewritten, isFilledIn];

/** Claims the game that is stored just as the row has it. With equal balls, its day and month may be swapped. */
export function claimUnchanged(row: SheetGame, games: StoredGames): StoredLine | undefined {
  const hasBalls = row.frames.length > 0;
  const stored = games.under(row.identity, contentOf(row)).find(each => !isElsewhere(row, each, hasBalls));
  if (stored) games.claim(stored);
  games.ballsClaimed ||= !!stored && hasBalls;
  return stored;
}

/** Finds the games of the rows that are not stored as they are. */
export async function match(rows: readonly SheetGame[], games: StoredGames): Promise<Map<SheetGame, Match>> {
  // A few equal totals do not make a sheet familiar, but most of them do.
  const differing = rows.filter(row => games.under(row.identity).length > 0);
  const filledIn = new Set(rows.filter(row => row.vaguer.some(each => games.under(each, contentOf(row)).length > 0)));
  const familiar =
    games.ballsClaimed || games.claimed.size > differing.length || filledIn.size > Math.max(1, rows.length / 2);
  // Nor is a whole night equal by chance.
  const otherNights = new Set(rows.filter(row => !filledIn.has(row)).map(({ night }) => night?.fields));
  const isKnownNight = ({ night }: SheetGame): boolean => !!night?.scores[1] && !otherNights.has(night.fields);
  const found: (Pair & { rule: number })[] = [];
  for (const row of rows) {
    for (const pair of await pairsOf(row, games)) {
      const rule = rules.findIndex(holds => holds(pair, familiar || (isKnownNight(row) && pair.identical)));
      if (rule >= 0) found.push({ ...pair, rule });
    }
  }
  // The surest go first, so that a new row cannot take the game of a later one.
  found.sort((a, b) => a.rule - b.rule || a.different - b.different || b.same - a.same);
  const matches = new Map<SheetGame, Match>();
  for (const { row, stored } of found) if (!matches.has(row) && games.claim(stored)) matches.set(row, { stored });
  for (const row of rows.filter(each => !matches.has(each)))
    matches.set(row, { lookalike: (await pairsOf(row, games)).find(isLookalike)?.stored });
  return matches;
}

async function pairsOf(row: SheetGame, games: StoredGames): Promise<Pair[]> {
  const boxes = boxesOf(row);
  return (await games.candidates(row)).map(stored => {
    const unknownBoxes = boxes.filter(box => !stored.known.includes(box)).map(labelOf);
    const different = unknownBoxes.filter(label => stored.known.some(box => box.startsWith(label))).length;
    return {
      row,
      stored,
      same: boxes.length - unknownBoxes.length,
      different,
      identical: stored.content === boxes.join(),
    };
  });
}

/** The same identity, with a few boxes changed. */
function isMended(pair: Pair, familiar: boolean): boolean {
  return isOwn(pair) && (familiar || pair.row.settings.playedOn ? isClose(pair) : isVeryClose(pair));
}

/** The same identity, on an occasion that can be only this game, however much the score has changed. */
function isRewritten(pair: Pair, familiar: boolean): boolean {
  const { row, stored } = pair;
  const { playedOn, league } = row.settings;
  const kept = stored.state.settings;
  if (!isOwn(pair)) return false;
  if (row.exportedFrom) return true;
  if (differ(league, kept.league)) return false;
  // Every season has a week 1.
  if (!playedOn) return isDefinite(row) && (familiar || league === kept.league);
  return familiar || (playedOn === kept.playedOn && (isDefinite(row) || !haveBalls(pair)));
}

/** The row has gained a date, place or game number. An equal total alone proves little, since totals recur. */
function isFilledIn(pair: Pair, familiar: boolean): boolean {
  if (!isVaguer(pair)) return false;
  const given = pair.row.settings;
  const kept = pair.stored.state.settings;
  const day = given.playedOn ?? given.week;
  const sameDay = day !== undefined && [day, pair.row.formerDay].includes(kept.playedOn ?? kept.week ?? '');
  return haveBalls(pair) ? isVeryClose(pair) : pair.identical && (familiar || sameDay);
}

/** The row is added, but a person should compare the two. */
function isLookalike(pair: Pair): boolean {
  const { row, stored, identical } = pair;
  if (stored.state.abandoned) return false;
  if (isOwn(pair)) return isClose(pair) || isDefinite(row);
  if (isVaguer(pair)) return isClose(pair);
  const swappedDate = stored.identity === row.identity && differ(row.settings.playedOn, stored.state.settings.playedOn);
  return (identical && (haveBalls(pair) || swappedDate)) || mayBeRenamed(pair);
}

function mayBeRenamed(pair: Pair): boolean {
  const { row, stored, identical } = pair;
  if (isNamed(pair) || !isSameOccasion(pair) || !areAlike(row.bowler.name, stored.line.name)) return false;
  return identical || (isDefinite(row) && !differ(row.bowler.teamName, stored.line.teamName));
}

function isClose({ same, different }: Pair): boolean {
  return same > different && different <= 3;
}

/** Good bowlers' games look much alike, so this allows only the one box that mends a wrong total. */
function isVeryClose({ row, stored, same, different }: Pair): boolean {
  return same > different && different <= (row.written && stored.line.written ? 1 : 0);
}

/** Whether the row's occasion can belong to one game only. */
export function isDefinite({ exportedFrom, settings: { playedOn, week, gameNumber }, bowler }: SheetGame): boolean {
  return exportedFrom !== undefined || ((playedOn ?? week) !== undefined && gameNumber !== undefined && !bowler.vacant);
}

/**
 * Whether the row is of another occasion than the stored game, even if their identities are equal. An identity leaves
 * out the set and the team, and is the same for 6 February and 2 June.
 */
function isElsewhere(row: SheetGame, { state, line }: StoredLine, sameBalls = false): boolean {
  const { settings, bowler, frames, formerDay } = row;
  const differs = (key: 'playedOn' | 'set' | 'league'): boolean => differ(settings[key], state.settings[key]);
  const otherSeason = !settings.playedOn && frames.length === 0 && differs('league');
  const otherVacancy = !!bowler.vacant && differ(bowler.teamName, line.teamName);
  const otherDay = differs('playedOn') && !sameBalls && formerDay !== state.settings.playedOn;
  return otherDay || differs('set') || otherSeason || otherVacancy;
}

/** The game has the row's identity, or was amended to have it. */
function isOwn(pair: Pair): boolean {
  const { row, stored } = pair;
  if (isElsewhere(row, stored)) return false;
  return stored.identity === row.identity || (stored.amended && isSameOccasion(pair) && isNamed(pair));
}

/** The game was stored under an identity that lacks the row's date, place or game number. */
function isVaguer({ row, stored }: Pair): boolean {
  return row.vaguer.includes(stored.identity ?? '') && !isElsewhere(row, stored);
}

function isSameOccasion({ row: { settings }, stored: { state } }: Pair): boolean {
  const keys = ['week', 'set', 'gameNumber', 'place', 'league'] as const;
  const sameDay = (settings.playedOn ?? null) === state.settings.playedOn;
  return sameDay && !keys.some(key => differ(settings[key], state.settings[key]));
}

export function isNamed({ row, stored }: Pick<Pair, 'row' | 'stored'>): boolean {
  return comparable(row.bowler.name) === comparable(stored.line.name);
}

function haveBalls({ row, stored }: Pair): boolean {
  return row.frames.length > 0 && stored.line.frames.length > 0;
}

/** Whether both are known, and are not the same. */
function differ(given: unknown, kept: unknown): boolean {
  return given !== undefined && kept !== undefined && kept !== null && kept !== given;
}

import type { Finding, Skipped } from '../../../audit/report.js';
import { name as nameSchema, title } from '../../../commands/fields.js';
import { explain } from '../../../commands/parse.js';
import type { StartBowling } from '../../../domain/bowling/commands.js';
import type { WrittenTotal } from '../../../domain/bowling/events.js';
import { frameInPlay, type Frames } from '../../../domain/bowling/frame.js';
import { scoreOf } from '../../../domain/bowling/scoring.js';
import { scorings, settingsFrom, type Scoring } from '../../../domain/bowling/settings.js';
import type { DateOrder } from '../options.js';
import { isWritten, readFrames } from './balls.js';
import { comparable, parseWhole, quote } from './cells.js';
import { parseDate } from './dates.js';
import { nameless, type Entry } from './entries.js';
import type { Fault } from './fault.js';
import type { Field } from './fields.js';
import { checkNight, handicapOf, type Habits, type Night } from './recap.js';
import { readTotal, standInOf, unclearFlag, unmarked } from './totals.js';

type Settings = Omit<StartBowling, 'type' | 'bowlers'>;

/** What holds for a whole file. */
export interface Conventions extends Partial<Habits> {
  /** The order that was stated, or that the file's dates agree on. */
  readonly order?: DateOrder;
  readonly stated?: DateOrder;
  /** Its encoding was stated. */
  readonly trustsText?: boolean;
}

/** What UTF-8 looks like when it is read as Windows-1252. */
const misdecoded = /[ÂÃÄÅ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-™]|\p{Ll}Ã|â€|([Î-Ñ×-Ùà-é][\x80-\xbfŒœŠšŸŽžƒˆ˜–-™]{1,2}){2}/u;

/** One bowler's or team's game, as a sheet gives it. */
export interface SheetGame {
  readonly line: number;
  /** The game that the row was exported from. */
  readonly exportedFrom?: string;
  /** What tells it from other games, whatever its balls and however the file spells things. */
  readonly identity: string;
  /** The identities that it would have had before its date, place or game number was filled in. */
  readonly vaguer: readonly string[];
  /** See `Entry`. One of the vaguer identities has this day. */
  readonly formerDay?: string;
  readonly bowler: Exclude<StartBowling['bowlers'][number], string>;
  readonly settings: Settings;
  readonly frames: Frames;
  readonly written?: WrittenTotal;
  /** Such as `abandoned`. */
  readonly status?: string;
  readonly night?: Night;
  /** Where its night has sums: what is wrong with them, told at the last game. */
  readonly findings?: readonly Finding[];
  readonly warnings: readonly string[];
}

/** A row that no game could have written. */
export interface Impossible {
  readonly line: number;
  readonly name: string;
  readonly fault: Fault;
  readonly warnings: readonly string[];
}

export function readGame(
  entry: Entry,
  conventions: Conventions = {},
  league?: string,
): SheetGame | Impossible | Skipped {
  const { line, fields, night } = entry;
  const warnings = [...entry.warnings];
  const warn = (warning: string): void => void warnings.push(warning);
  function optional<Value>(field: Field, what: string, parse: (cell: string) => Value | undefined): Value | undefined {
    const cell = fields[field];
    const value = cell === undefined ? undefined : parse(cell);
    if (cell !== undefined && value === undefined) warn(`${quote(cell)} is not ${what}, so it was left out.`);
    return value;
  }

  const { name, team } = ownerOf(entry);
  const standIn = standInOf(fields);
  const bowler = {
    name: name && !fields.id ? unmarked(name) : (name ?? nameless),
    handicap: optional('handicap', 'a handicap', cell =>
      night ? handicapOf(night, cell, conventions) : parseWhole(cell),
    ),
    team,
    teamName: team ? undefined : optional('team', 'the name of a team', parseTitle),
    opponent: optional('opponent', 'the name of a team', parseTitle),
    ...(standIn && { [standIn]: true }),
  };
  const settings: Settings = {
    scoring: optional('scoring', 'a way of scoring', parseScoring),
    noTap: optional('noTap', 'a number of pins for no-tap', parseNoTap) ?? undefined,
    title: optional('title', 'a title', parseTitle),
    league: league ?? optional('league', 'the name of a league', parseTitle),
    playedOn: fields.date && readDate(fields.date, conventions, warn),
    place: optional('place', 'the name of a place', parseTitle),
    gameNumber: optional('game', 'the number of a game', parseGameNumber),
    week: optional('week', 'the number of a week', parseCount),
    set: optional('set', 'the number of a set', parseCount),
    match: optional('match', 'the name of a match', parseTitle),
  };

  const rules = settingsFrom(settings);
  const balls = entry.fault ?? doubtIn(entry, bowler.name, conventions) ?? readFrames(entry, rules, warn);
  if ('message' in balls) return { line, name: bowler.name, fault: balls, warnings };
  // Scoring machines make up balls for a bowler who is not there.
  const madeUp = standIn && balls.length > 0;
  const frames = madeUp ? [] : balls;
  const written = readTotal(entry, frames, warn) ?? (madeUp ? { total: scoreOf(balls, rules) } : undefined);
  if (madeUp) warn(`The score is marked as ${standIn}, so its balls were left out.`);
  if (frames.length === 0 && !fields.id) {
    if (!written && !(night && standIn)) return { line, reason: 'This row has no balls and no total.' };
    // It is what a formula shows in a row that is yet to be bowled.
    if (written?.total === 0) return { line, reason: 'This row has no balls and a total of 0, so it is no game.' };
    if (!name) return { line, reason: 'This row has a total but no name and no balls, so it is taken for a summary.' };
  }
  const due = frames.length > 0 && !fields.id && frameInPlay(frames, rules);
  if (due) warn(`The game is not finished: frame ${due.number} needs a ball.`);

  // Outside recaps, stored games are known by the name as it is written, such as `Bob (absent)`.
  const known = night ? bowler.name : (name ?? nameless);
  const [identity, ...vaguer] = identitiesOf(known, fields, settings.gameNumber);
  const { formerDay } = entry;
  if (formerDay) vaguer.push(identitiesOf(known, { ...fields, date: formerDay }, settings.gameNumber)[0]);
  const status = fields.status?.toLowerCase();
  const findings = night && checkNight(night, bowler.name, conventions, night.ends ? warn : () => {});
  const sums = night && { night, findings: findings?.filter(() => night.ends) };
  const game = { line, exportedFrom: fields.id, identity, vaguer, bowler, settings, frames, written, status };
  return { ...game, ...sums, ...(formerDay && { formerDay }), warnings };
}

/** Why the row could be stored only by a guess. */
function doubtIn({ fields }: Entry, name: string, { trustsText }: Conventions): Fault | undefined {
  const texts = fields.id ? [] : [name, fields.team, fields.opponent, fields.match, fields.league, fields.place];
  const garbled = texts.find(text => text?.includes('\ufffd') || (!trustsText && misdecoded.test(text ?? '')));
  const advice = 'as when a file mixes two encodings. Save it all as UTF-8, or name its encoding (--encoding)';
  if (garbled) return { message: `${quote(garbled)} is garbled, ${advice}.` };
  if (!nameSchema.safeParse(name).success) return { message: `The name ${quote(name)} ${explain(nameSchema, name)}.` };
  const flag = unclearFlag(fields);
  return flag ? { message: `${quote(flag)} does not say whether this score was bowled. Write yes or no.` } : undefined;
}

/** A game that one person bowled is theirs. A shared one is the team's. */
function ownerOf({ fields: { id, name, team }, frames }: Entry): { name?: string; team?: true } {
  const boxes = frames.filter(isWritten).flatMap(({ balls }) => balls.filter(({ pins }, index) => pins || index === 0));
  const [first, ...others] = boxes.map(({ bowler }) => bowler).filter(bowler => bowler !== '');
  // Bowler 1 of team 1 is not the team.
  const isTeams = !name || (name === team && (!!id || parseWhole(name) === undefined));
  if (first === undefined) return team && isTeams ? { name: team, team: true } : { name };
  if (others.every(other => other === first || comparable(other) === comparable(first))) return { name: first };
  return { name: team ?? (name && name !== first && !others.includes(name) ? name : `Team of ${first}`), team: true };
}

function readDate(cell: string, { order, stated }: Conventions, warn: (warning: string) => void): string | undefined {
  const readings = parseDate(cell, stated);
  const [date, other] = new Set(Object.values(readings).filter(reading => reading !== undefined));
  if (other && order) return readings[order];
  if (date && !other) return date;
  const cause = date ? `could be ${date} or ${other}, and the other dates do not settle it` : 'is not a date';
  warn(
    `${quote(cell)} ${cause}, so the game has none. ${date ? 'Choose the date order (--date-order dmy or mdy), or write' : 'Write'} it as year-month-day.`,
  );
  return undefined;
}

function parseTitle(cell: string): string | undefined {
  return title.safeParse(cell).data;
}

function parseScoring(cell: string): Scoring | undefined {
  return scorings.find(scoring => scoring === cell.toLowerCase().replace(/[ _]/, '-'));
}

function parseNoTap(cell: string): number | null | undefined {
  return /^(no|false|0|10)$/i.test(cell) ? null : parseWhole(cell);
}

function parseCount(cell: string): number | undefined {
  const count = parseWhole(cell.replace(/^(week|wk|w|set)?[ .#]*/i, ''));
  return count !== undefined && count < 10_000 ? count : undefined;
}

function parseGameNumber(cell: string): number | undefined {
  return parseWhole(cell.replace(/^(game|g|no)?[ .#]*/i, ''));
}

/** A row's identity, and then its vaguer ones. Stored games are found again by these, so they can never change. */
function identitiesOf(name: string, fields: Entry['fields'], gameNumber?: number): [string, ...string[]] {
  if (fields.id) return [JSON.stringify([name, fields.id])];
  const identify = (day: string, place: string, number: string): string =>
    JSON.stringify([name, day, place, number].map(comparable));

  const week = fields.week ? `week ${parseWhole(fields.week) ?? fields.week}` : '';
  const day = dayOf(fields.date ?? '') || week;
  const place = fields.place ?? '';
  const number = `${gameNumber ?? fields.game ?? ''}`;
  const identity = identify(day, place, number);
  const vaguer = new Set([
    identify(week, place, number),
    identify('', place, number),
    identify(day, '', number),
    identify(day, place, ''),
    identify('', '', ''),
  ]);
  vaguer.delete(identity);
  return [identity, ...vaguer];
}

/** The same for a date and its twin with day and month swapped, since a file may settle its order only as it grows. */
function dayOf(cell: string): string {
  const readings = parseDate(cell);
  const [year = '', ...dayAndMonth] = (readings.dmy ?? readings.mdy)?.split('-') ?? [];
  return [year, ...dayAndMonth.sort()].join('-');
}

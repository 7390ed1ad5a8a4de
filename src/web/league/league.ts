import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { forfeitsInWords, roundInWords } from '../../projections/league/sentences.js';
import type { BowlerRow, LeagueTable, ScheduledMatch } from '../../projections/league/view.js';
import { pathWith } from '../../runtime/wire.js';
import { searchOf } from '../browser/navigation.js';
import { capitalised, formatDay } from '../ui/wording.js';

/** One side of an entry of the record, which a time cannot always single out. */
export type Beside = { readonly before: string } | { readonly after: string };

/** What every part of a league's pages shares. */
export interface OpenLeague {
  readonly name: string;
  /** Whatever is loaded with it among its inputs follows it, as it moves on live or to another time. */
  readonly table: LeagueTable;
  /** The time at which the table stood, unless it is the present one. */
  readonly asOf?: string | undefined;
  /** Asked for in place of the time, by the queries that take it. */
  readonly beside?: Beside | undefined;
  /** The secretary's or the operator's, if this browser has one. Nobody has one for the past. */
  readonly token: string | undefined;
  /** The table was made from a file, so no server can be asked about it. */
  readonly isFiled?: boolean;
}

export const League = createContext<OpenLeague | undefined>(undefined);

export function useLeague(): OpenLeague {
  const league = useContext(League);
  if (!league) throw new Error("This belongs within a league's page.");
  return league;
}

export function downloadPath(name: string, rest: string, query: object = {}): string {
  const path = pathWith(`/api/leagues/:name${rest}`, { name });
  return path + searchOf(query).replace('?', path.includes('?') ? '&' : '?');
}

export function gameNumbers({ rules }: LeagueTable): number[] {
  return Array.from({ length: rules.games }, (_, index) => index + 1);
}

export function weekTitle({ schedule }: LeagueTable, week: number): string {
  const date = schedule.find(each => each.week === week)?.date;
  return `Week ${week}${date ? ` · ${formatDay(date)}` : ''}`;
}

/** Such as `Position round`, or undefined for an ordinary week. */
export function roundTitle({ schedule }: LeagueTable, week: number): string | undefined {
  const scheduled = schedule.find(each => each.week === week);
  return scheduled?.round ? capitalised(roundInWords(scheduled)) : undefined;
}

export function matchTitle({ teams }: Pick<ScheduledMatch, 'teams'>): string {
  return teams.length > 1 ? teams.join(' v ') : `${teams.join()}, with a bye`;
}

/** What is unusual about a match, if anything. */
export function matchNote(match: ScheduledMatch): string | undefined {
  const { status, postponedUntil, forfeits } = match;
  if (forfeits.length > 0) return capitalised(forfeitsInWords(match));
  if (status !== 'postponed') return undefined;
  return postponedUntil ? `Postponed to ${formatDay(postponedUntil)}` : 'Postponed';
}

/** The first week with a match still to finish, or else the one after the last. */
export function comingWeek({ schedule, week }: LeagueTable): number {
  const open = schedule.find(
    each => each.week >= week && each.matches.some(({ status }) => status === 'scheduled' || status === 'playing'),
  );
  return open?.week ?? week + 1;
}

/** A team's bowlers in the order of its roster, or with null the substitutes. */
export function rosterOf({ teams, bowlers }: LeagueTable, team: string | null): BowlerRow[] {
  const roster = teams.find(({ name }) => name === team)?.roster ?? [];
  const place = ({ name }: BowlerRow): number => (roster.includes(name) ? roster.indexOf(name) : roster.length);
  return bowlers.filter(bowler => bowler.team === team).sort((a, b) => place(a) - place(b));
}

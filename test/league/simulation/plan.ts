import fc from 'fast-check';
import type { LeagueTable, Scorebook } from '../../../src/index.js';
import { gamesANight, leagues, teams, weeks, type Club, type LeagueName, type Rulings, type Team } from './club.js';
import type { Reading } from './reading.js';

export interface Options {
  /** Tells the record's entry of this act from all others. */
  actor: string;
  dryRun?: boolean;
  answers?: Record<string, string>;
}

/** Something that one person does, once it is known to which games. */
export interface Act {
  /** The league that it may change. */
  league: LeagueName | undefined;
  perform(book: Scorebook, options: Options): Promise<unknown>;
  hasPreview?: boolean;
  /** It can be sent again after a failure, and then counts once. */
  isRepeatable?: boolean;
  /** It must be refused. */
  isForbidden?: boolean;
  /** Notes what was ruled, once the act is accepted. */
  rule?: (rulings: Rulings) => void;
  /** What must hold after it, if it was accepted and nothing raced it. */
  check?(after: Reading): void;
}

export interface Plan {
  story: string;
  /** Undefined if there is nothing to do it to. */
  prepare(club: Club, before: Reading): Act | undefined;
}

export const league = fc.constantFrom<LeagueName>('Monday', ...leagues);
export const week = fc.integer({ min: 1, max: weeks });
export const team = fc.constantFrom(...teams);
export const number = fc.integer({ min: 1, max: gamesANight });
export const pins = fc.constantFrom(120, 150, 150, 171, 190);
const score = fc.oneof({ weight: 5, arbitrary: pins }, { weight: 1, arbitrary: fc.constant('absent' as const) });
export const some = <Item>(item: fc.Arbitrary<Item>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length });
export const scores = fc.oneof(
  { weight: 6, arbitrary: some(score, 2 * gamesANight) },
  { weight: 1, arbitrary: some(fc.constant('absent' as const), 2 * gamesANight) },
);
/** Who has the second place of the line-up. */
export const second = fc.constantFrom('regular', 'regular', 'regular', 'slip', 'substitute', 'vacancy', 'nobody');
export const which = fc.nat(40);
export const signed = { by: 'Kim', reason: 'The board says so.' };

export const pick = <Item>(items: readonly Item[], index: number): Item | undefined => items[index % items.length];
export const other = (name: LeagueName) => leagues.find(each => each !== name)!;
export const secretaryOf = (club: Club, name: LeagueName) => ({ token: club.secretaries.get(name) });
export const matchOf = ({ schedule }: LeagueTable, week: number, team: string) =>
  (schedule.find(each => each.week === week)?.matches.find(match => match.teams.includes(team))?.teams ?? [
    team,
  ]) as Team[];

export function plan<Given extends object>(
  title: string,
  given: { [Field in keyof Given]: fc.Arbitrary<Given[Field]> },
  prepare: (given: Given, club: Club, before: Reading) => Act | undefined,
): fc.Arbitrary<Plan> {
  return (fc.record(given, { noNullPrototype: true }) as fc.Arbitrary<Given>).map(values => ({
    story: `${title} ${JSON.stringify(values).replaceAll('"', '')}`,
    prepare: (club, before) => prepare(values, club, before),
  }));
}

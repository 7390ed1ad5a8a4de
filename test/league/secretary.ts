import { expect } from 'vitest';
import type { LeagueCommand, LeagueRules, Recap, Scorebook } from '../../src/index.js';
import { exportOf, openBook } from '../books.js';

export const signed = { by: 'Kim', reason: 'the recap sheet says so' };

/** `Ann 150 160 a, Ben 140 - 170`, where `a` is absent, `-` is a game sat out, and the name `Vacant` is a vacancy. */
export const linesOf = (team: string | null, text: string): Recap['lines'] =>
  text.split(', ').map(line => {
    const [bowler, ...scores] = line.split(' ');
    return {
      bowler: bowler === 'Vacant' ? null : bowler!,
      team,
      scores: scores.map(score => (score === 'a' ? 'absent' : score === '-' ? null : Number(score))),
    };
  });

export const sheetOf = (...rows: string[]) =>
  Buffer.from(['Week,Team,Opponent,Bowler,G1,G2,G3', ...rows, ''].join('\n'));

/** The options with which a league takes a sheet whose teams differ in size. */
export const uneven = { answers: { 'line-ups': 'uneven' } };

/** A league called L, with its secretary's calls in short. Handicaps are 100% of 200 unless the rules say otherwise. */
export async function startLeague(rules: Partial<LeagueRules> = {}, given?: Scorebook) {
  const book = given ?? (await openBook());
  await book.leagues.start({ name: 'L', basis: 200, percentage: 100, ...rules });
  const send = (command: LeagueCommand) => book.leagues.send('L', command);
  const table = (week?: number) => book.league('L', { week });
  const lineOf = async (bowler: string, week: number, number: number) =>
    (await book.leagues.bowler('L', bowler)).nights
      .find(night => night.week === week)!
      .lines.find(line => line.number === number)!;
  return {
    book,
    send,
    table,
    lineOf,
    /** `{ Owls: 'Ann 150, Ben' }` gives entering averages, or none. */
    enter: async (teams: Record<string, string>) => {
      for (const [team, bowlers] of Object.entries(teams))
        for (const [bowler, average] of bowlers.split(', ').map(each => each.split(' ')))
          await send({ type: 'EnterBowler', bowler: bowler!, team, average: average ? Number(average) : undefined });
    },
    pair: (week: number, ...matches: string[][]) =>
      send({ type: 'ScheduleWeek', week, matches: matches.map(teams => ({ teams })) }),
    night: (week: number, teams: Record<string, string>, more: Partial<Recap> = {}) =>
      book.leagues.recap('L', {
        week,
        lines: Object.entries(teams).flatMap(([team, text]) => linesOf(team, text)),
        ...more,
      }),
    correct: async (bowler: string, week: number, number: number, total: number, options = {}) => {
      const { game, line } = await lineOf(bowler, week, number);
      return book.leagues.correct('L', game, { type: 'RecordTotal', bowler: line, total, ...signed }, options);
    },
    points: async (week?: number) => Object.fromEntries((await table(week)).teams.map(it => [it.name, it.points])),
    bowler: async (name: string, week?: number) => (await table(week)).bowlers.find(each => each.name === name)!,
    /** Expects a refusal that leaves the whole store as it was. */
    refuses: async (act: () => Promise<unknown>, code: string, words: string) => {
      const before = await exportOf(book);
      await expect(act()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
      expect(await exportOf(book)).toBe(before);
    },
  };
}

/** Owls and Larks, one bowler each with an entering average of 150, who meet in weeks 1 to 4. */
export async function startDuel(rules: Partial<LeagueRules> = {}, given?: Scorebook) {
  const league = await startLeague(rules, given);
  await league.enter({ Owls: 'Ann 150', Larks: 'Di 150' });
  await league.send({ type: 'DrawSchedule', weeks: 4, firstDate: '2026-01-08' });
  return league;
}

const bowlerOf = { Ash: 'Orla', Birch: 'Piet', Cedar: 'Quinn', Elm: 'Rosa' };

/** Four teams of one bowler, who bowl one game a night for one point, with no handicap. */
export async function startFour(weeks: number, rules: Partial<LeagueRules> = {}) {
  const league = await startLeague({ games: 1, seriesPoints: 0, percentage: 0, ...rules });
  await league.enter(Object.fromEntries(Object.entries(bowlerOf).map(([team, name]) => [team, `${name} 150`])));
  await league.send({ type: 'DrawSchedule', weeks });
  const bowl = (week: number, scores: Partial<Record<keyof typeof bowlerOf, number>>) =>
    league.night(
      week,
      Object.fromEntries(Object.entries(scores).map(([team, pins]) => [team, `${bowlerOf[team as 'Ash']} ${pins}`])),
    );
  return { ...league, bowl };
}

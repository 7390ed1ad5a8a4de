import { z } from 'zod';
import { name, whole } from '../../commands/fields.js';
import type { Sending } from '../../commands/handler.js';
import { week } from '../../commands/league.js';
import type { Entrant, StartBowling } from '../../domain/bowling/commands.js';
import { mostBowlers } from '../../domain/bowling/settings.js';
import { limits } from '../../domain/league/settings.js';
import { findTeam, keyOf } from '../../domain/league/state.js';
import type { Answers } from '../../errors/question.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { sha256 } from '../../history/chain.js';
import { lineUpsOf } from '../../projections/league/in-force.js';
import type { LeagueTable, LineUps, ScheduledMatch } from '../../projections/league/view.js';
import { countGames } from './counting.js';
import { identify } from './identify.js';
import { hasEverTaken, ownerAmong } from './ownership.js';
import { readRecords } from './records.js';
import type { UnitOfWork } from './unit-of-work.js';

const line = z.strictObject({
  bowler: name.nullable().describe('Null for a vacancy.'),
  team: name,
  absent: z.boolean().optional(),
});

/** One game of a team's match, to be scored ball by ball. */
export const laneGameSchema = z.strictObject({
  week,
  team: name.describe('Either team of the match.'),
  number: whole(1, limits.games).describe('The game of the night, from 1.'),
  lines: z
    .array(line)
    .max(mostBowlers)
    .readonly()
    .optional()
    .describe('In playing order. They are passed over if the game has been started.'),
});

export type LaneGame = z.output<typeof laneGameSchema>;

/**
 * Gives the game to score, and starts it if need be. Its id derives from its place in the league, so asking again
 * finishes what a crash cut short.
 */
export async function openLaneGame(
  unit: UnitOfWork,
  given: LaneGame,
  answers: Answers | undefined,
  sending: Sending,
): Promise<string> {
  const { week, number } = given;
  const loaded = await unit.league();
  for (const error of loaded.unreadable.values()) throw error;
  const { state } = loaded.head;
  const table = loaded.table(week);
  const presentName = (team: string): string => findTeam(state, team) ?? team;
  const lines = given.lines?.map(each => ({ ...each, team: presentName(each.team) })) ?? [];
  const asked = { ...given, team: presentName(given.team), lines };
  const started = gameIn(table, asked);
  if (started) return started;

  const lineUps = lineUpsOf(loaded.season, week);
  const match = matchOf(lineUps, asked.team);
  const mentions = lines.flatMap(({ bowler: name, team }) =>
    name === null || !match.teams.includes(team) ? [] : [{ name, team, night: week, number }],
  );
  const nameOf = await identify(unit, mentions, { from: 'lanes', answers }, sending);
  const named = lines.map(each => ({ ...each, bowler: each.bowler && nameOf({ name: each.bowler, team: each.team }) }));
  const opener = openerOf(table, lineUps, match, { ...asked, lines: named });
  // An id may be used up, by a game that was abandoned or released, or that a crash left with another line-up.
  for (let attempt = 0; ; attempt++) {
    const commandId = sha256(JSON.stringify([table.stream, week, match.teams.toSorted(), number, attempt]));
    const created = await unit
      .create([opener], { ...sending, commandId, isDerivedId: true })
      .catch((error: unknown) => {
        if (!hasCode(error, 'command.id-reused')) throw error;
      });
    if (!created || hasEverTaken(state, created.game) || ownerAmong(unit.otherLeagues, created.game)) continue;
    const [record] = await readRecords(unit, [created.game]);
    if (record?.revision !== 0) continue;
    await countGames(unit, [{ record }], sending);
    return record.game;
  }
}

function gameIn({ matches }: LeagueTable, { team, number, week }: LaneGame): string | undefined {
  const lines = matches.find(({ teams }) => teams.includes(team))?.sides.flatMap(side => side.lines) ?? [];
  const [game, ...others] = new Set(lines.filter(line => line.number === number).map(line => line.game));
  if (others.length === 0) return game;
  throw new ScorebookError('league.already-entered', `Game ${number} of week ${week} has been entered from a sheet.`);
}

function matchOf({ matches, week }: LineUps, team: string): ScheduledMatch {
  const match = matches.find(({ teams }) => teams.includes(team));
  if (match) return match;
  throw new ScorebookError('league.no-match', `${team} has no match in week ${week}.`);
}

function openerOf(table: LeagueTable, lineUps: LineUps, match: ScheduledMatch, asked: LaneGame): StartBowling {
  const { week, number, lines = [] } = asked;
  const refuse = (message: string): never => {
    throw new ScorebookError('league.line-up', message);
  };
  if (number > table.rules.games) refuse(`A night has ${table.rules.games} games, so there is no game ${number}.`);
  if (lines.length === 0) refuse(`Game ${number} has not been started, and needs a line-up.`);

  const elsewhere = table.matches.flatMap(({ sides }) => sides.flatMap(side => side.lines));
  let vacancies = 0;
  const bowlers = lines.map(({ bowler, team, absent }, index): Entrant => {
    if (!match.teams.includes(team)) refuse(`${team} is not in the match of ${match.teams.join(' and ')}.`);
    const side = { teamName: team, opponent: match.teams.find(other => other !== team) };
    if (bowler === null) {
      const name = ++vacancies > 1 ? `Vacant ${vacancies}` : 'Vacant';
      return { name, ...side, vacant: true, handicap: Math.max(0, lineUps.vacancy.handicap) };
    }
    const isThem = (other: { readonly bowler: string | null }): boolean => keyOf(other.bowler ?? '') === keyOf(bowler);
    if (lines.findIndex(isThem) !== index) refuse(`${bowler} is in the line-up twice.`);
    const other = elsewhere.find(line => isThem(line) && line.number === number);
    if (other) refuse(`${bowler} is bowling game ${number} for ${other.team}.`);
    const known = lineUps.bowlers.find(({ name }) => keyOf(name) === keyOf(bowler));
    // A game shows no negative handicap. The league derives its own in any case.
    const handicap = known?.handicap ? Math.max(0, known.handicap) : undefined;
    return { name: known?.name ?? bowler, ...side, handicap, absent: absent || undefined };
  });
  return {
    type: 'StartBowling',
    bowlers,
    title: match.teams.join(' v ').slice(0, 120),
    noTap: table.rules.noTap ?? undefined,
    league: table.name,
    week,
    gameNumber: number,
    playedOn: match.postponedUntil ?? lineUps.date ?? undefined,
  };
}

import { z } from 'zod';
import { perfectScore } from '../domain/bowling/scoring.js';
import { mostBowlers } from '../domain/bowling/settings.js';
import type { AnyLeagueCommand } from '../domain/league/commands.js';
import { limits, tieBreaks } from '../domain/league/settings.js';
import { gameIdPattern } from '../history/line.js';
import { name, sentence, title, whole } from './fields.js';
import { typeOf, type Roles } from './rulebook.js';

const pins = whole(0, perfectScore);
const signed = { by: name, reason: sentence };
const perhapsSigned = { by: name.optional(), reason: sentence.optional() };
const game = z.string().regex(gameIdPattern, "must be a game's id");
export const week = whole(1, limits.weeks);
const gameOfNight = whole(1, limits.games).optional();
const ruling = { week, team: name, ...signed };

/** Halves, and the quarters that ties make of them, add up exactly in floating point. */
function points(least: number, most: number, step: number): z.ZodNumber {
  return z.number().min(least).max(most).multipleOf(step, `must be in steps of ${step}`);
}

const worth = points(0, 100, 0.5);
const rules = z
  .object({
    games: whole(1, limits.games),
    basis: pins,
    percentage: z.number().min(0).max(100).multipleOf(0.01, 'may have two decimals at most'),
    maximumHandicap: pins.nullable(),
    negativeHandicaps: z.boolean(),
    sheetHandicaps: z.boolean(),
    handicapsStand: z.boolean(),
    establishedAfter: whole(0, 300),
    absentPenalty: pins,
    vacancyScore: pins,
    byePenalty: pins,
    gamePoints: worth,
    seriesPoints: worth,
    positionPoints: worth,
    positionSeriesPoints: worth,
    legalLineUp: whole(1, mostBowlers),
    tieBreak: z.enum(tieBreaks),
    noTap: whole(7, 9).nullable(),
  })
  .partial().shape;

const pairing = z.strictObject({ teams: z.array(name).min(1).max(2), lanes: name.optional() });
const placedLine = z.strictObject({ name, team: name.nullable(), vacant: z.boolean().optional() });
const placement = z.strictObject({
  game,
  number: whole(1, 999_999_999),
  position: whole(1, limits.linesAWeek).optional(),
  lines: z.array(placedLine).min(1).max(mostBowlers),
});

/** What a secretary may send to a league that exists. */
export const secretarySchemas = [
  z.strictObject({ type: z.literal('AmendRules'), ...rules, fromWeek: week.optional(), ...signed }),
  z.strictObject({ type: z.literal('EnterTeam'), team: name }),
  z.strictObject({ type: z.literal('RenameTeam'), team: name, name, ...signed }),
  z.strictObject({ type: z.literal('RemoveTeam'), team: name }),
  z.strictObject({ type: z.literal('WithdrawTeam'), team: name, fromWeek: week, ...signed }),
  z.strictObject({ type: z.literal('ReadmitTeam'), team: name, ...signed }),
  z.strictObject({
    type: z.literal('EnterBowler'),
    bowler: name,
    namesake: z.boolean().optional(),
    team: name.nullish(),
    average: pins.nullish(),
    games: whole(0, 9999).optional(),
    ...perhapsSigned,
  }),
  z.strictObject({ type: z.literal('RemoveBowler'), bowler: name }),
  z.strictObject({ type: z.literal('RenameBowler'), bowler: name, name, ...signed }),
  z.strictObject({ type: z.literal('AddSpelling'), bowler: name, spelling: name }),
  z.strictObject({ type: z.literal('IdentifyBowler'), name, team: name.nullable(), bowler: name }),
  z.strictObject({ type: z.literal('SeparateBowler'), bowler: name, ...signed }),
  z.strictObject({
    type: z.literal('DrawSchedule'),
    weeks: week.optional(),
    firstWeek: week.optional(),
    firstDate: z.iso.date().optional(),
    firstLane: whole(1, 999).optional(),
  }),
  z.strictObject({
    type: z.literal('ScheduleWeek'),
    week,
    date: z.iso.date().nullish(),
    matches: z.array(pairing).max(limits.teams).optional(),
    positionRound: z.boolean().optional(),
    rollOff: z.boolean().optional(),
    ...perhapsSigned,
  }),
  z.strictObject({
    type: z.literal('SplitSeason'),
    week: whole(2, limits.weeks),
    undo: z.boolean().optional(),
    ...perhapsSigned,
  }),
  z.strictObject({ type: z.literal('PostponeMatch'), until: z.iso.date().optional(), ...ruling }),
  z.strictObject({
    type: z.literal('ForfeitMatch'),
    game: gameOfNight,
    declared: z.enum(['beforehand', 'afterwards']).optional(),
    ...ruling,
  }),
  z.strictObject({ type: z.literal('ReinstateMatch'), game: gameOfNight, ...ruling }),
  z.strictObject({
    type: z.literal('AdjustPoints'),
    points: points(-10_000, 10_000, 0.25).refine(number => number !== 0, 'must not be 0'),
    ...ruling,
  }),
  z.strictObject({ type: z.literal('ReleaseGames'), games: z.array(game).min(1).max(limits.linesACommand), ...signed }),
] as const;

export const startLeague = z.strictObject({ type: z.literal('StartLeague'), name: title, ...rules });

export const leagueSchemas = [
  startLeague,
  ...secretarySchemas,
  z.strictObject({ type: z.literal('TakeGames'), week, games: z.array(placement).min(1).max(limits.linesACommand) }),
  z.strictObject({ type: z.literal('CopyGame'), game, copy: game }),
  z.strictObject({
    type: z.literal('PostAverages'),
    week,
    averages: z.array(z.strictObject({ bowler: name, average: pins })).max(limits.linesACommand),
  }),
] satisfies z.ZodType<AnyLeagueCommand>[];

/** A league's host is its secretary. No guest starts one, since a secretary can take in any stored game and correct it. */
export const leagueRoles: Roles = Object.fromEntries(leagueSchemas.map(schema => [typeOf(schema), ['host']]));

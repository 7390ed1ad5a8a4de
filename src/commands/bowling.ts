import { z } from 'zod';
import type { BowlingCommand } from '../domain/bowling/commands.js';
import { lastFrame } from '../domain/bowling/frame.js';
import { perfectScore } from '../domain/bowling/scoring.js';
import { mostBowlers, scorings } from '../domain/bowling/settings.js';
import { name, officialCommands, sentence, title, whole } from './fields.js';
import type { Roles } from './rulebook.js';

const pins = whole(0, 10);
const ballCall = {
  pins: pins.optional(),
  standing: z.array(whole(1, 10)).max(10).optional(),
  foul: z.boolean().optional(),
  split: z.boolean().optional(),
};
const balls = z.array(z.union([pins, z.strictObject(ballCall)])).max(3);
const handicap = whole(0, perfectScore).optional();
const flag = z.boolean().optional();
const bowler = z.strictObject({
  name,
  handicap,
  team: flag,
  teamName: title.optional(),
  opponent: title.optional(),
  absent: flag,
  vacant: flag,
});
const gameNumber = whole(0, 999_999_999);
const ordinal = whole(0, 9999);
const signed = { reason: sentence, by: name };
// Far above any score, because a total is kept as it was written, slips of the pen included.
const writtenTotal = whole(0, 9999);

export const bowlingSchemas = [
  z.strictObject({
    type: z.literal('StartBowling'),
    bowlers: z
      .array(z.union([name, bowler]))
      .min(1)
      .max(mostBowlers),
    scoring: z.enum(scorings).optional(),
    noTap: whole(7, 9).optional(),
    title: title.optional(),
    league: title.optional(),
    playedOn: z.iso.date().optional(),
    place: title.optional(),
    gameNumber: gameNumber.optional(),
    week: ordinal.optional(),
    set: ordinal.optional(),
    match: title.optional(),
  }),
  z.strictObject({
    type: z.literal('RollBall'),
    ...ballCall,
    bowler: name.optional(),
    frame: whole(1, lastFrame).optional(),
    ball: whole(1, 3).optional(),
    was: balls.optional(),
  }),
  z.strictObject({ type: z.literal('RecordFrame'), balls, bowler: name.optional() }),
  z.strictObject({
    type: z.literal('RecordTotal'),
    bowler: name,
    total: writtenTotal,
    totals: z.array(writtenTotal.nullable()).max(lastFrame).optional(),
    reason: sentence.optional(),
    by: name.optional(),
  }),
  z.strictObject({
    type: z.literal('CorrectFrame'),
    bowler: name,
    frame: whole(1, lastFrame),
    balls,
    was: balls.optional(),
    ...signed,
  }),
  z.strictObject({
    type: z.literal('WithdrawBowler'),
    bowler: name,
    total: whole(0, perfectScore).optional(),
    ...signed,
  }),
  z.strictObject({ type: z.literal('AdmitBowler'), bowler: name, handicap, teamName: title.optional(), ...signed }),
  z.strictObject({ type: z.literal('ReplaceBowler'), bowler: name, name, handicap, ...signed }),
  z.strictObject({
    type: z.literal('AmendGame'),
    title: title.nullish(),
    league: title.nullish(),
    playedOn: z.iso.date().nullish(),
    place: title.nullish(),
    gameNumber: gameNumber.nullish(),
    week: ordinal.nullish(),
    set: ordinal.nullish(),
    match: title.nullish(),
    bowler: name.optional(),
    name: name.optional(),
    handicap,
    teamName: title.nullish(),
    opponent: title.nullish(),
    absent: flag,
    vacant: flag,
    thisGameOnly: flag,
    ...signed,
  }),
  z.strictObject({ type: z.literal('ReinstateGame'), ...signed }),
  ...officialCommands,
] satisfies z.ZodType<BowlingCommand>[];

export const bowlingRoles: Roles<BowlingCommand> = {
  StartBowling: ['guest'],
  RollBall: ['host'],
  RecordFrame: ['host'],
  RecordTotal: ['host'],
  CorrectFrame: ['host'],
  WithdrawBowler: ['host'],
  AdmitBowler: ['host'],
  ReplaceBowler: ['host'],
  AmendGame: ['host'],
  OpenDispute: ['host'],
  ResolveDispute: ['host'],
  AbandonGame: ['host'],
  ReinstateGame: ['official'],
};

import { z } from 'zod';
import { checks } from '../audit/report.js';
import { statuses } from '../domain/history.js';

const game = z.string().describe("A game's id.");
const revision = z.int().min(0);
const scores = z.record(z.string(), z.int());
const skipped = z.array(z.looseObject({ line: z.int(), reason: z.string() }));

const event = z.looseObject({
  game,
  revision,
  type: z.string(),
  data: z.looseObject({}),
  at: z.string(),
  hash: z.string(),
  v: z.int(),
});

const finding = z.looseObject({ check: z.enum(checks), message: z.string(), explanations: z.array(z.string()) });

/**
 * The answers, for the API's description. They give the fields that every kind of game has, and leave room for more.
 */
export const shapes = {
  sent: z.looseObject({ game, revision, events: z.array(event), token: z.string().optional() }),
  view: z.looseObject({
    game,
    kind: z.string(),
    revision,
    status: z.enum(statuses),
    disputes: z.array(z.looseObject({})),
  }),
  page: z.looseObject({
    games: z.array(z.looseObject({ game, kind: z.string(), status: z.string(), revision })),
    next: game.nullable().describe('Give it as `after` for the next page.'),
  }),
  standings: z.looseObject({
    bowlers: z.array(z.looseObject({ name: z.string() })),
    players: z.array(z.looseObject({ name: z.string() })),
  }),
  audit: z.looseObject({
    ok: z.boolean(),
    games: z.array(z.looseObject({ game: game.optional(), scores, findings: z.array(finding) })),
    skipped,
  }),
  imported: z.looseObject({
    ok: z.boolean(),
    games: z.array(z.looseObject({ outcome: z.string(), game: game.optional() })),
    skipped,
  }),
  receipt: z.object({ v: z.int(), game, revision, hash: z.string(), scores, key: z.string(), signature: z.string() }),
  problem: z.looseObject({ title: z.string(), status: z.int(), code: z.string(), detail: z.string() }),
};

import { appendFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { z } from 'zod';
import { defineGame } from '../../dist/rules.js';

const tricks = {
  none() {},
  exit: () => process.exit(7),
  spin() {
    appendFileSync(process.env.SPINS, 'x');
    // It holds its thread as an endless loop would, but leaves the cores to the threads that must go on.
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  },
  hoard() {
    for (const kept = []; ;) kept.push(Array.from({ length: 1000 }, Math.random));
  },
};

/** A game that plays well, and does its trick when another thread decides it again, as an audit does. */
export const game = defineGame({
  kind: 'tricks',
  opener: 'StartTrick',
  schemas: [z.strictObject({ type: z.literal('StartTrick'), trick: z.enum(Object.keys(tricks)) })],
  events: ['TrickStarted'],
  rules: {
    1: {
      initial: {},
      decide(_, { trick }) {
        if (!isMainThread) tricks[trick]();
        return [{ type: 'TrickStarted', data: { trick } }];
      },
      evolve: state => state,
      scores: () => new Map([['A', 1]]),
      status: () => 'playing',
    },
  },
});

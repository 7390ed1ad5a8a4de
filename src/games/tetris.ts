import { tetrisExaminer } from '../audit/tetris.js';
import { tetrisRoles, tetrisSchemas, tetrisSchemasVersion1, tetrisSeats } from '../commands/tetris.js';
import type { Recorded } from '../domain/history.js';
import { tetrisPace } from '../domain/tetris/decider.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { fallsPerSecond } from '../domain/tetris/gravity.js';
import { tetrisReadSide } from '../projections/tetris/projection.js';
import { summariseMatch } from '../projections/tetris/standings.js';
import { defineGame } from './definition.js';
import { tetrisSeries } from './series/tetris.js';

export const tetrisGame = defineGame({
  ...tetrisReadSide,
  rules: { ...tetrisReadSide.rules, 1: { ...tetrisReadSide.rules[1], schemas: tetrisSchemasVersion1 } },
  schemas: tetrisSchemas,
  roles: tetrisRoles,
  seats: tetrisSeats,
  pace: tetrisPace,
  fallsPerSecond,
  examiner: tetrisExaminer,
  summarise: summariseMatch,
  series: tetrisSeries,
  exporters: {
    fumen: async (events: readonly Recorded<TetrisEvent>[], player) =>
      (await import('../files/fumen.js')).formatFumen(events, player),
  },
});

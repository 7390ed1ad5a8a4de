import { tetrisExaminer } from '../audit/tetris.js';
import { tetrisRoles, tetrisSchemas, tetrisSchemasVersion1, tetrisSeats } from '../commands/tetris.js';
import { tetrisPace } from '../domain/tetris/decider.js';
import { fallsPerSecond } from '../domain/tetris/gravity.js';
import { tetrisChanges } from '../projections/tetris/changes.js';
import { tetrisProjections } from '../projections/tetris/projection.js';
import type { Game } from './game.js';
import { tetrisSeries } from './series/tetris.js';

export const tetrisVersions = tetrisProjections.map((projection): Game => ({
  ...projection,
  ...tetrisExaminer,
  schemas: projection.rulesVersion === 1 ? tetrisSchemasVersion1 : tetrisSchemas,
  roles: tetrisRoles,
  seats: tetrisSeats,
  pace: tetrisPace,
  fallsPerSecond,
  changes: tetrisChanges,
  series: tetrisSeries,
}));

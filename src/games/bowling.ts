import { bowlingExaminer } from '../audit/bowling.js';
import { bowlingRoles, bowlingSchemas } from '../commands/bowling.js';
import { bowlingChanges, renameIn } from '../projections/bowling/changes.js';
import { bowlingProjections } from '../projections/bowling/projection.js';
import type { Game } from './game.js';
import { bowlingSeries } from './series/bowling.js';

export const bowlingVersions = bowlingProjections.map((projection): Game => ({
  ...projection,
  ...bowlingExaminer,
  schemas: bowlingSchemas,
  roles: bowlingRoles,
  changes: bowlingChanges,
  renameIn,
  series: bowlingSeries,
}));

import { bowlingExaminer } from '../audit/bowling.js';
import { bowlingRoles, bowlingSchemas } from '../commands/bowling.js';
import { bowlingReadSide } from '../projections/bowling/projection.js';
import { summariseBowling } from '../projections/bowling/standings.js';
import type { BowlingView } from '../projections/bowling/view.js';
import { defineGame } from './definition.js';
import { bowlingSeries } from './series/bowling.js';

export const bowlingGame = defineGame({
  ...bowlingReadSide,
  schemas: bowlingSchemas,
  roles: bowlingRoles,
  examiner: bowlingExaminer,
  summarise: summariseBowling,
  series: bowlingSeries,
  exporters: {
    async *csv(views: AsyncIterable<BowlingView>) {
      yield* (await import('../files/sheets/export.js')).formatSheet(views);
    },
  },
});

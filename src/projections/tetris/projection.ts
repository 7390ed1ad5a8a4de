import { tetris, tetrisVersion1 } from '../../domain/tetris/decider.js';
import { tetrisEvents } from '../../domain/tetris/events.js';
import type { Projection } from '../projection.js';
import { viewMatch } from './match.js';
import { describeTetris } from './sentences.js';

const common = {
  category: 'game',
  kind: 'tetris',
  opener: 'HostMatch',
  firstEvent: 'MatchHosted',
  eventTypes: tetrisEvents,
  view: viewMatch,
  describe: describeTetris,
} as const;

/** What replays Tetris under each version of its rules, the newest first. */
export const tetrisProjections = [
  { ...common, rulesVersion: 2, decider: tetris },
  { ...common, rulesVersion: 1, decider: tetrisVersion1 },
] satisfies Projection[];

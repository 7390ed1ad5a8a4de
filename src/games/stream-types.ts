import { bowlingVersions } from './bowling.js';
import { checkDefinitions } from './check.js';
import type { GameDefinition } from './definition.js';
import type { Game } from './game.js';
import { leagueType, type League } from './league.js';
import { ownVersions } from './own.js';
import { tetrisVersions } from './tetris.js';

/** One kind of stream under one version of its rules. `category` tells a game from a league. */
export type StreamType = Game | League;

export const builtIn: readonly StreamType[] = [...bowlingVersions, ...tetrisVersions, leagueType];

/** Scorebook's own types and a program's games. It refuses a bad definition, naming what is wrong. */
export function streamTypesWith(definitions: readonly GameDefinition[] = []): readonly StreamType[] {
  checkDefinitions(builtIn, definitions);
  return [...builtIn, ...definitions.flatMap(ownVersions)];
}

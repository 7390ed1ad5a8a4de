import type { Predecessor, Recorded } from '../domain/history.js';
import type { GameAudit } from './report.js';

/** Gives an event of another game, if there is one at that revision. */
export type Others = (game: string, revision: number) => Promise<Recorded | undefined>;

/** Whether the game that this one follows is still what it was then. If so, a later game's hash pins it too. */
export async function checkPredecessor(
  follows: Predecessor | undefined,
  others: Others | undefined,
): Promise<Pick<GameAudit, 'findings' | 'warnings' | 'unverifiedPredecessor'>> {
  if (!follows || !others) return { findings: [], warnings: [] };
  const { game, revision, hash } = follows;
  const event = await others(game, revision);
  if (event?.hash === hash) return { findings: [], warnings: [] };
  // One game of a series may have been imported without the rest.
  if (!event && !(await others(game, 0))) {
    const warning = `It follows game ${game}, which is not here, so that link was not checked.`;
    return { findings: [], warnings: [warning], unverifiedPredecessor: game };
  }
  const fault = event ? 'has another hash there' : 'has no such revision';
  const message = `The game before this one in its series, ${game}, is no longer as it was when this one began.`;
  const detail = `Revision 0 follows game ${game} at revision ${revision}, but that game ${fault}: one of the two was changed.`;
  return { findings: [{ check: 'integrity', message, detail, revision: 0, explanations: [] }], warnings: [] };
}

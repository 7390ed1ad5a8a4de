import type { Recorded } from '../../domain/history.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import type { LeagueState } from '../../domain/league/state.js';
import type { GameRecords } from './game-record.js';
import { Placements, type Place } from './placements.js';
import { describeLeague } from './sentences.js';
import { stepAt, type GameStep, type Step } from './steps.js';

export interface LeagueStep extends Step {
  readonly event: LeagueEvent;
}

/** All that one person did in one go: in the league's own stream, in its games, or in both. */
export interface RecordedDeed {
  /** The league's own come first. */
  readonly steps: (LeagueStep | GameStep)[];
  /** Where the games that it corrected, took or released were placed at the time. */
  readonly places: Map<string, Place>;
  /** The games that it brought into the league for the first time. */
  readonly newcomers: string[];
  /** Whether it belongs in the record. For `if it moved`, that depends on whether it moved a finished match. */
  matters: 'always' | 'if it moved' | 'never';
}

/** The reason with which Scorebook releases the games that were voided. */
export const tidyingUp = { by: 'Scorebook', reason: 'They were abandoned.' } as const;

/** The parts of an act that has no id are known by coming this close together. */
const oneActMs = 2000;
/** One scorer's balls in one game are one deed, unless they stop for this long. */
const oneSittingMs = 3_600_000;

/** A league's deeds, the oldest first. `games` are those that have ever counted in it. */
export function deedsOf(state: LeagueState, events: readonly Recorded[], games: GameRecords): RecordedDeed[] {
  const placements = new Placements(state, events);
  const deeds: RecordedDeed[] = [];
  let last: RecordedDeed | undefined;
  for (const steps of inOrder(events, games)) {
    const deed: RecordedDeed = { steps, places: new Map(), newcomers: [], matters: 'never' };
    const isSequel = last !== undefined && continues(last, steps);
    const inGames = steps.filter(isGameStep);
    // What became of a game after the league let it go is none of its business.
    if (!isSequel && inGames.length === steps.length && inGames.every(step => placements.hadReleased(step))) continue;

    if (steps.some(step => (isGameStep(step) ? placements.mayMoveBy(step) : placements.mayMove(step.event))))
      deed.matters = 'if it moved';
    const isRewrite = steps.some(step =>
      isGameStep(step) ? step.rewrites && placements.hadTaken(step) : placements.regroups(step.event),
    );
    if (isRewrite || steps.some(step => isSigned(step, games))) deed.matters = 'always';
    for (const step of steps) if (!isGameStep(step)) deed.newcomers.push(...placements.add(step.event, step.at));
    for (const game of steps.flatMap(gamesIn)) {
      const place = placements.of(game);
      if (place) deed.places.set(game, place);
    }

    if (last && isSequel) join(last, deed);
    else {
      deeds.push(deed);
      if (deed.matters !== 'never') last = deed;
    }
  }
  return deeds;
}

export function isGameStep(step: LeagueStep | GameStep): step is GameStep {
  return 'scores' in step;
}

/** The void of a game is in the record, so Scorebook's release of it need not be. Anyone can type its words, though. */
export function isSigned(step: LeagueStep | GameStep, games: GameRecords): boolean {
  if (isGameStep(step) || step.event.type !== 'GamesReleased' || step.signed?.reason !== tidyingUp.reason)
    return step.signed !== undefined;
  const wasVoided = (game: string): boolean =>
    games.get(game)?.steps.some(({ at, voids }) => voids && at <= step.at) ?? true;
  return !step.event.data.games.every(wasVoided);
}

function gamesIn(step: LeagueStep | GameStep): readonly string[] {
  if (isGameStep(step)) return [step.stream];
  const { type, data } = step.event;
  if (type === 'GameCopied') return [data.game, data.copy];
  return type === 'GamesTaken' ? data.games.map(({ game }) => game) : type === 'GamesReleased' ? data.games : [];
}

/** The steps that were stored together, by time. */
function inOrder(events: readonly Recorded[], games: GameRecords): RecordedDeed['steps'][] {
  const own = (events as readonly Recorded<LeagueEvent>[]).map((event): LeagueStep => ({
    ...stepAt(events, event.revision, () => describeLeague(event)),
    event,
  }));
  const together = new Map<string, RecordedDeed['steps']>();
  for (const step of [...own, ...[...games.keys()].sort().flatMap(game => games.get(game)?.steps ?? [])]) {
    const { deed, stream, at, revision, signed } = step;
    // Before deeds had ids, the commands that took a week's games were one commit.
    const key = `${at} ${deed ?? `${stream} ${isGameStep(step) || signed ? revision : ''}`}`;
    if (!together.has(key)) together.set(key, []);
    together.get(key)?.push(step);
  }
  return [...together.values()].sort(([a], [b]) => Date.parse(a?.at ?? '') - Date.parse(b?.at ?? ''));
}

function continues({ steps: earlier }: RecordedDeed, steps: RecordedDeed['steps']): boolean {
  const [last, next] = [earlier.at(-1), steps[0]];
  if (!last || !next || last.deed !== next.deed) return false;
  // It was cut off, and done again.
  if (next.deed !== undefined) return true;
  if (last.author?.sender !== next.author?.sender || last.author?.actor !== next.author?.actor) return false;

  const gap = Date.parse(next.at) - Date.parse(last.at);
  if (isGameStep(next) && !next.signed && !last.signed && next.stream === last.stream) return gap <= oneSittingMs;
  if (gap > oneActMs) return false;
  if (last.via === 'import' && next.via === 'import') return true;
  // Earlier releases struck a recap's scores out one by one, and then took the new ones.
  const release = earlier.find(step => !isGameStep(step) && step.event.type === 'GamesReleased');
  const hasTaken = !isGameStep(last) && last.event.type === 'GamesTaken';
  if (!release || hasTaken) return false;
  return next.signed ? next.signed.reason === release.signed?.reason : !isGameStep(next);
}

function join(deed: RecordedDeed, sequel: RecordedDeed): void {
  for (const step of sequel.steps) deed.steps.push(step);
  for (const game of sequel.newcomers) deed.newcomers.push(game);
  for (const [game, place] of sequel.places) deed.places.set(game, place);
  if (sequel.matters === 'always') deed.matters = 'always';
}

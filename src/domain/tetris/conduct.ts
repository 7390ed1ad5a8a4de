// What the rules allow, but what keeps a result from being compared with others. No decision reads it.
import type { Match, Player } from './match.js';

/**
 * The best players average about 7 stones a second. Stones are counted and not inputs, since one held key sends many.
 * A stretch is longer than a player's queue, which is the most that a stalled line can deliver at once.
 */
export const humanLimit = { stonesPerSecond: 15, stretch: 30, shortestRace: 10 } as const;

/** The page dates a key press back by about 100 ms at most, and the rules allow 200. */
export const backdating = { ms: 150, share: 0.9, fewestInputs: 30 } as const;

export type Caveat = 'paused' | 'too-fast' | 'backdated';

export interface Conduct {
  /** Whether the match was paused while the player was in play. */
  readonly wasPaused: boolean;
  /** The times of the last locks, a stretch of them at most. */
  readonly locks: readonly number[];
  /** The shortest time in which a stretch of stones was locked. */
  readonly fastestMs: number | null;
  readonly inputs: number;
  readonly backdatedInputs: number;
}

export const freshConduct: Conduct = { wasPaused: false, locks: [], fastestMs: null, inputs: 0, backdatedInputs: 0 };

export function afterLock({ wasPaused, locks, fastestMs, inputs, backdatedInputs }: Conduct, time: number): Conduct {
  const start = locks.length === humanLimit.stretch ? locks[0] : undefined;
  return {
    wasPaused,
    locks: [...locks.slice(1 - humanLimit.stretch), time],
    fastestMs: start === undefined ? fastestMs : Math.min(fastestMs ?? Infinity, time - start),
    inputs,
    backdatedInputs,
  };
}

/** `earlierMs` is how long before its arrival the input says that it was made. */
export function afterInput(conduct: Conduct, earlierMs: number): Conduct {
  const { wasPaused, locks, fastestMs, inputs, backdatedInputs } = conduct;
  const backdated = earlierMs >= backdating.ms ? 1 : 0;
  return { wasPaused, locks, fastestMs, inputs: inputs + 1, backdatedInputs: backdatedInputs + backdated };
}

/** A whole race, or else the fastest stretch, if it was faster than a person plays. */
export function inhumanPace(match: Match, player: Player): { stones: number; ms: number } | undefined {
  const { out, locks, time, conduct } = player;
  const race = out?.reason === 'finished' && locks >= humanLimit.shortestRace;
  return [
    { stones: locks, ms: race ? time - match.beginsAt : Infinity },
    { stones: humanLimit.stretch, ms: conduct.fastestMs ?? Infinity },
  ].find(({ stones, ms }) => stones * 1000 > humanLimit.stonesPerSecond * ms);
}

export function isBackdated({ conduct: { inputs, backdatedInputs } }: Player): boolean {
  return inputs >= backdating.fewestInputs && backdatedInputs >= backdating.share * inputs;
}

export function caveatsOf(match: Match, player: Player): Caveat[] {
  const caveats: Caveat[] = player.conduct.wasPaused ? ['paused'] : [];
  if (inhumanPace(match, player)) caveats.push('too-fast');
  if (isBackdated(player)) caveats.push('backdated');
  return caveats;
}

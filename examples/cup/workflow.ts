// What should happen next, as a pure function of a cup and its sets. It remembers nothing, so a crash loses nothing.
import type { Command, Opener, Series, View } from 'scorebook';
import { roundName } from './bracket.js';
import type { cup, CupSet } from './cup.js';

export type Cup = View<typeof cup>;

/** A cup, and the series of each set that has been opened, by the set's number. */
export interface Standing {
  readonly cup: Cup;
  readonly series: ReadonlyMap<number, Series>;
}

export type Step =
  | { readonly type: 'open'; readonly set: CupSet }
  | { readonly type: 'abandon'; readonly set: CupSet; readonly game: string }
  | { readonly type: 'tell the cup'; readonly command: Command<typeof cup> };

export function dueSteps({ cup, series }: Standing): Step[] {
  return cup.status === 'abandoned' ? [] : cup.sets.flatMap(set => stepsOf(cup, set, series.get(set.set)));
}

function stepsOf(cup: Cup, known: CupSet, series: Series | undefined): Step[] {
  const { set } = known;
  // Even a void set is opened. Its game may exist already, and only opening it again tells the cup of that game.
  if (!series) return [{ type: 'open', set: known }];

  const counting = series.games.filter((_, round) => series.rounds[round]?.status !== 'abandoned');
  if (known.isVoid) return counting.map(game => ({ type: 'abandon', set: known, game }));
  if (counting.length === 0)
    return [{ type: 'tell the cup', command: { type: 'VoidSet', set, reason: 'Every round was abandoned' } }];

  // Someone who took a seat that was given up is not in the cup, whatever they win.
  const winner = series.winners.find(name => known.players.includes(name)) ?? null;
  const isWalkover = winner !== null && series.awardedIn !== undefined;
  if (winner === known.winner && isWalkover === known.isWalkover) return [];
  return [{ type: 'tell the cup', command: { type: 'RecordWinner', set, winner, isWalkover } }];
}

/** The results that a cup has recorded, and that its sets' own histories do not bear out. */
export function falseResults({ cup, series }: Standing): string[] {
  return cup.sets.flatMap(({ set, players, winner, isWalkover, isVoid }) => {
    const played = series.get(set);
    if (!played || !winner || isVoid) return [];
    if (!players.every(player => played.players.some(({ name }) => name === player)))
      return `Set ${set} is ${players.join(' v ')}, but names a match of other players.`;
    if (!played.winners.includes(winner))
      return `The cup gives set ${set} to ${winner}, but its history gives it to ${played.winners[0] ?? 'nobody'}.`;
    const wasAwarded = played.awardedIn !== undefined;
    return isWalkover === wasAwarded ? [] : `Set ${set} was ${wasAwarded ? '' : 'not '}a walkover.`;
  });
}

/** A create that is repeated must be the same command, so change this only while no cup is in play. */
export function openerOf({ title, firstTo }: Cup, { tie, players }: CupSet): Opener<'tetris'> {
  return {
    type: 'HostMatch',
    title: `${title}: ${roundName(tie)}`,
    players: 2,
    invited: players,
    firstTo,
    rules: 'guideline',
    garbage: true,
    countdownMs: 3000,
    timeLimitMs: 300_000,
    pauseOnDisconnect: true,
  };
}

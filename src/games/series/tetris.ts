import type { Recorded } from '../../domain/history.js';
import type { HostMatch } from '../../domain/tetris/commands.js';
import type { TetrisEvent } from '../../domain/tetris/events.js';
import { lookAlike } from '../../domain/names.js';
import { sha256 } from '../../history/chain.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import type { SeriesRules } from './rules.js';

export const tetrisSeries: SeriesRules<TetrisView> = {
  rankedBy: 'wins',
  round: ({ players, winners, firstTo }) => ({
    lines: players.map(({ name, score }) => ({ name, score, scoreWithHandicap: score })),
    leaders: winners,
    firstTo,
  }),
  async opener(view, history): Promise<HostMatch> {
    const { names, seats } = await lineUpAfter(view, history as AsyncIterable<readonly Recorded<TetrisEvent>[]>);
    const { rules, width, height, garbage, countdownMs, seed } = view;
    return {
      type: 'HostMatch',
      players: seats,
      // Version 1 allowed names that look alike. Only the first is invited, and the other's seat stays open.
      invited: names.filter((name, index) => !names.slice(0, index).some(other => lookAlike(name, other))),
      rules,
      width,
      height,
      garbage,
      countdownMs,
      tickMs: view.tickMs ?? undefined,
      lockDelayMs: view.lockDelayMs ?? undefined,
      timeLimitMs: view.timeLimitMs ?? undefined,
      lineGoal: view.lineGoal ?? undefined,
      level: view.level ?? undefined,
      firstTo: view.firstTo ?? undefined,
      // Each round gets other stones, yet two sets with one seed get the same, round for round.
      seed: seed === null ? undefined : sha256(JSON.stringify(seed)).slice(0, 16),
      title: view.title ?? undefined,
      league: view.league ?? undefined,
      place: view.place ?? undefined,
      pauseOnDisconnect: view.pauseOnDisconnect || undefined,
    };
  },
  seating: {
    invited: ({ invited = [] }: HostMatch) => invited,
    join: ({ awaited }, player) => (awaited.includes(player) ? { type: 'JoinMatch', player } : undefined),
  },
};

/**
 * Who plays on. To leave is only to give up that round, but whoever the host removed is out of the set. Under version
 * 1 of the rules, only the sender tells the two apart.
 */
async function lineUpAfter(
  view: TetrisView,
  history: AsyncIterable<readonly Recorded<TetrisEvent>[]>,
): Promise<{ readonly names: readonly string[]; readonly seats: number }> {
  const removed = new Set<string>();
  let started = false;
  let sender = '';
  for await (const page of history) {
    for (const event of page) {
      sender = event.command?.sender ?? sender;
      started ||= event.type === 'MatchStarted';
      if (event.type === 'PlayerJoined') removed.delete(event.data.player);
      if (event.type === 'PlayerLeft' && (sender === 'host' || sender === 'operator')) removed.add(event.data.player);
    }
  }
  const everyone = new Set([...(started ? [] : view.invited), ...view.players.map(({ name }) => name)]);
  const names = [...everyone].filter(name => !removed.has(name)).slice(0, view.seats);
  return { names, seats: (started && names.length) || view.seats };
}

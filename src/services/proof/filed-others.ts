import type { Others } from '../../audit/predecessor.js';
import type { Predecessor, Recorded } from '../../domain/history.js';
import type { Input } from '../../io/source.js';
import { parseHistories } from '../../history/file.js';
import { Lazy } from '../../concurrency/lazy.js';
import { yielding } from '../../runtime/yielding.js';

/** The events of a file that its other games follow. A file with no series in it is never read for them. */
export function othersIn(input: Input): Others {
  const found = new Lazy(async () => {
    const wanted = new Map<string, Set<number>>();
    for await (const { lines } of yielding(parseHistories(input))) {
      const follows: Partial<Predecessor> | undefined = eventIn(lines, 0)?.command?.follows;
      if (follows?.game)
        wanted.set(follows.game, (wanted.get(follows.game) ?? new Set([0])).add(follows.revision ?? 0));
    }
    const events = new Map<string, Recorded>();
    for await (const { game, lines } of yielding(parseHistories(input))) {
      for (const revision of wanted.get(game) ?? []) {
        // The file may also hold an earlier export of the game, which ends before this revision.
        const event = eventIn(lines, revision);
        if (event) events.set(`${revision} ${game}`, event);
      }
    }
    return events;
  });
  return async (game, revision) => (await found.get()).get(`${revision} ${game}`);
}

function eventIn(lines: readonly string[], revision: number): Recorded | undefined {
  const line = Number.isInteger(revision) ? lines[revision] : undefined;
  return line === undefined ? undefined : (JSON.parse(line) as Recorded);
}

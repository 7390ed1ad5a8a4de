import { createHash } from 'node:crypto';
import { canonical } from '../src/history/chain.js';

export const parseHistory = (text: string) =>
  text
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));

/** Events as the bytes of a history file, just as they are. */
export const fileOf = (events: object[]) => Buffer.from(events.map(event => `${JSON.stringify(event)}\n`).join(''));

/** What the owner of a store could do: change the events, then renumber them and recompute every hash. */
export function forge(history: string, change: (events: ReturnType<typeof parseHistory>) => unknown) {
  const events = parseHistory(history);
  change(events);
  let previous = '';
  return fileOf(
    events.map(({ hash: _, ...event }, revision) => {
      const bare = { ...event, revision };
      previous = createHash('sha256').update(previous).update(canonical(bare)).digest('hex');
      return { ...bare, hash: previous };
    }),
  );
}

/** Events from revision 0 as the lines of a store, with hashes that hold. */
export const sealed = (events: object[]) =>
  parseHistory(forge(fileOf(events).toString(), () => {}).toString()).map(canonical);

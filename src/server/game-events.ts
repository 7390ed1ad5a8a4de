import type { Page } from '../history/line.js';
import type { Subscriptions } from '../store/subscriptions.js';
import type { Connection } from './connection.js';

/**
 * Sends every event of a game after a revision, until the connection closes. A reader has one message under way at
 * most, and a slow one is served from the store.
 */
export async function sendEvents(
  subscriptions: Subscriptions,
  game: string,
  after: number,
  serialise: (page: Page, firstRevision: number) => Buffer,
  { write, closed }: Connection,
): Promise<void> {
  let isBusy = false;
  let goOn = (): void => {};
  const taken = (): void => {
    isBusy = false;
    goOn();
  };
  const isOpenWhenIdle = async (): Promise<boolean> => {
    if (isBusy && !closed.aborted) await new Promise<void>(resolve => (goOn = resolve));
    return !closed.aborted;
  };
  const send = (bytes: Buffer): void => {
    isBusy = true;
    write(bytes, taken);
  };
  const offer = (page: Page, first: number): boolean => {
    if (isBusy) return false;
    send(serialise(page, first));
    return true;
  };
  closed.addEventListener('abort', () => goOn());
  for await (const bytes of subscriptions.gameAs(game, after + 1, closed, { make: serialise, offer })) {
    if (await isOpenWhenIdle()) send(bytes);
    if (!(await isOpenWhenIdle())) return;
  }
}

import type { Command } from 'commander';
import type { Observable } from 'rxjs';
import type { GameView } from '../../projections/projection.js';
import { examples } from '../options.js';
import { drawsInPlace, showViews } from '../screen.js';
import type { Session } from '../session.js';

/** How many views may wait for a slow program. A person wants only the newest. */
const jsonBacklog = 1000;

export function declareWatch(program: Command, session: Session): void {
  program
    .command('watch')
    .description('follow a game live, until Ctrl-C')
    .argument('<game>')
    .addHelpText('after', examples('watch 4f2a', 'watch 9c1e --server http://192.168.1.20:7300 --json'))
    .action(async (name: string) => {
      const { book, game } = await session.find(name);
      return follow(session, book.watch(game, { onConnection: noteLostConnection(session) }));
    });
}

export function noteLostConnection(session: Session): (state: string) => void {
  return state => {
    if (state === 'reconnecting' && !drawsInPlace(session)) session.note('The connection is lost. Trying again.');
  };
}

function follow(session: Session, views: Observable<GameView>): Promise<void> {
  return showViews(session, newest(views, session.json ? jsonBacklog : 1, session.surroundings.interruption()));
}

/** The views, of which the oldest are dropped once more than `backlog` are waiting. */
export async function* newest<View>(
  views: Observable<View>,
  backlog: number,
  signal: AbortSignal,
): AsyncIterable<View> {
  const waiting: View[] = [];
  let ending: { readonly error?: unknown } | undefined;
  let wake = (): void => {};
  const end = (how: typeof ending): void => {
    ending = how;
    wake();
  };
  signal.addEventListener('abort', () => end({}));
  const subscription = views.subscribe({
    next: view => {
      if (waiting.push(view) > backlog) waiting.shift();
      wake();
    },
    error: (error: unknown) => end({ error }),
    complete: () => end({}),
  });

  try {
    while (!signal.aborted) {
      const view = waiting.shift();
      if (view) yield view;
      else if (ending?.error) throw ending.error;
      else if (ending) return;
      else await new Promise<void>(resolve => (wake = resolve));
    }
  } finally {
    subscription.unsubscribe();
  }
}

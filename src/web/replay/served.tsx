import type { VNode } from 'preact';
import { switchMap, timer } from 'rxjs';
import type { GameEvent } from '../../games/kinds.js';
import type { GameView } from '../../projections/projection.js';
import { client } from '../browser/server.js';
import { usePresenter } from '../game/presenter.js';
import { Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import type { Recording } from './recording.js';

/** A drag along the timeline passes many revisions that nobody needs to see. */
const settleMs = 40;

/** Brings the recording of a game whose rules only the server has up to a view. */
export async function recordUpTo(view: GameView, recording: Recording): Promise<GameView> {
  while (recording.last < view.revision) {
    const events = (await client.log(view.game, { after: recording.last })) as (GameEvent & { sentence: string })[];
    for (const event of events) recording.append(event, event.sentence);
  }
  return view;
}

export function ServedBoard({ game, at }: { readonly game: string; readonly at: number }): VNode {
  const { Board } = usePresenter();
  const { value, error } = useLatest(() => timer(settleMs).pipe(switchMap(() => client.view(game, { at }))), [at]);
  return error ? <Problem error={error} /> : <>{value && <Board view={value} />}</>;
}

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../../projections/count.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { formatNames } from '../ui/wording.js';

const stepMs = 200;

/** What is left of a wait or its countdown. It counts from the view's arrival, so this device's date plays no part. */
export function useSecondsLeft({ wait, revision }: TetrisView): number | undefined {
  const [passed, setPassed] = useState({ revision, ms: 0 });
  useEffect(() => {
    if (!wait) return undefined;
    const from = performance.now();
    const timer = setInterval(() => setPassed({ revision, ms: performance.now() - from }), stepMs);
    return () => clearInterval(timer);
  }, [wait && revision]);
  if (!wait) return undefined;
  return Math.max(1, Math.ceil((wait.leftMs - (passed.revision === revision ? passed.ms : 0)) / 1000));
}

/** Lies over the page, so that no field moves. */
export function WaitNotice({ view }: { readonly view: TetrisView }): VNode | null {
  const seconds = useSecondsLeft(view);
  if (!view.wait?.players.length || seconds === undefined) return null;
  return (
    <div class="wait-notice">
      <p class="notice caution">
        Waiting for <strong>{formatNames(view.wait.players)}</strong> to reconnect, for up to {count(seconds, 'second')}
        .
      </p>
    </div>
  );
}

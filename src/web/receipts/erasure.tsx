import type { VNode } from 'preact';
import { stored } from '../browser/stored.js';
import { isScreenAtRest, onScreen, useKeeper } from '../keeper/keeping.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent } from '../ui/use-latest.js';
import { saveEverything } from './saving.js';

/** Safari, and every browser on an iPhone or an iPad, erases a site's storage after seven days of use without a visit. */
export const erasesStorage = navigator.vendor === 'Apple Computer, Inc.';

export const erasureWarning =
  'This browser erases your receipts, and the key that it trusts, if you stay away from this site for a week. A file keeps them.';

const toldAt = stored('localStorage', 'told-of-erasure', 0);
const remindAfterMs = 28 * 86_400_000;

/** It stands below a game that is over, or a league, so that its coming moves no button. */
export function ErasureNotice({ path }: { readonly path: string }): VNode | null {
  const { run, busy, error } = useAction();
  const [game, isAtRest, told] = [useCurrent(onScreen), useCurrent(isScreenAtRest), useCurrent(toldAt)];
  const { shelf } = useKeeper();
  const answer = (): void => toldAt.next(Date.now());
  const save = (): void => run(() => saveEverything().then(answer));
  const isDue = erasesStorage && Date.now() - told > remindAfterMs && !path.endsWith('/display');
  if (!isDue || !isAtRest || !game || !shelf.get(game)) return null;
  return (
    <div class="erasure notice caution small row apart unprinted">
      <p>{erasureWarning}</p>
      <div class="row">
        <Button icon="download" disabled={busy} onClick={save}>
          Save as a file
        </Button>
        <Button look="plain" onClick={answer}>
          Not now
        </Button>
      </div>
      <Problem error={error} />
    </div>
  );
}

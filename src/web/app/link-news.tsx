import type { VNode } from 'preact';
import { count } from '../../projections/count.js';
import { taps } from '../bowling/tap-store.js';
import { isEntered } from '../bowling/taps.js';
import { linkNews } from '../browser/handover.js';
import { Button, classes } from '../ui/button.js';
import { useCurrent } from '../ui/use-latest.js';

/** Tells, on whichever page is open, of a link that was kept, was refused or has ended. */
export function LinkNews(): VNode | null {
  const news = useCurrent(linkNews);
  const unsaved = useCurrent(taps).filter(tap => !isEntered(tap)).length;
  if (!news) return null;
  const { text, isBad } = news;
  return (
    <div class={classes('link-news notice unprinted', isBad ? 'bad' : 'good')} role={isBad ? 'alert' : 'status'}>
      <p>
        {text} {isBad && unsaved > 0 && <strong>Not saved: {count(unsaved, 'ball')} tapped in this browser.</strong>}
      </p>
      <Button icon="close" label="Dismiss" look="plain" onClick={() => linkNews.next(null)} />
    </div>
  );
}

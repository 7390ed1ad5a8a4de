import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../errors/scorebook-error.js';
import type { Moment } from '../../projections/moments.js';
import { SharedLink } from '../access/shared-link.js';
import { Button, classes } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { formatInstant } from '../ui/wording.js';
import { justBefore, pathAsOf } from './as-of.js';
import { thinMarks } from './marks.js';
import { Legend, Slider } from './slider.js';
import type { Moments } from './use-moments.js';
import { useScrubbing } from './use-scrubbing.js';

const slots = 40;

interface Props {
  /** That of the address. */
  readonly asOf: string | undefined;
  readonly moments: Moments;
}

/** Says whether the page shows the past, and moves it there. It has a stop after each moment, and a last one for now. */
export function PastTimeline({ asOf, moments: { all, error, present, freshen } }: Props): VNode {
  const [wanted, want] = useScrubbing(asOf);
  const [sharing, setSharing] = useState(false);
  const moments = all ?? [];
  const now = moments.length;
  const marks = useMemo(() => {
    const marked = moments.flatMap(({ kind }, position) => (kind === 'setup' ? [] : { position, kind }));
    return thinMarks(marked, now, slots);
  }, [all]);

  // A link may name any time, and then the stop before it is a step back.
  const reached = wanted === undefined ? now : moments.findLastIndex(({ at }) => at <= wanted);
  const previous = moments.findLast(({ at }) => wanted === undefined || at < wanted);
  const heading = wanted === undefined ? 'Now' : `As of ${formatInstant(wanted)}`;
  const detail = error === undefined ? all && describe(all, wanted) : `There is no timeline. ${messageOf(error)}`;
  const seek = (position: number): void => want(moments[position]?.at);
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // Someone who is already here would otherwise step back over what has just happened.
    // Nobody can tab to an empty timeline.
    if (all?.length === 0 || card.current?.matches(':hover, :focus-within')) freshen();
  }, [present]);
  const backToNow = (): void => {
    want(undefined);
    // The button goes, and would take the focus with it.
    card.current?.querySelector('input')?.focus();
  };

  return (
    <section
      ref={card}
      class={classes('card past-timeline', wanted === undefined ? 'unprinted' : 'in-past')}
      aria-label="Time shown"
      onPointerEnter={freshen}
      onFocusIn={freshen}
    >
      <p class="past-words" aria-live="polite" aria-atomic="true">
        <strong>{heading}</strong>{' '}
        <span class="quiet small" title={detail}>
          {detail}
        </span>
      </p>
      <div class="past-acts unprinted">
        {wanted === undefined ? (
          <Legend marks={marks} />
        ) : (
          <>
            <Button icon="share" onClick={() => setSharing(true)}>
              <span class="past-link-words">Link to this moment</span>
            </Button>
            <Button look="primary" onClick={backToNow}>
              Back to now
            </Button>
          </>
        )}
      </div>
      <div class="past-track unprinted">
        <Button
          icon="back"
          label="Step back"
          look="plain"
          disabled={now === 0}
          onClick={() => previous && want(previous.at)}
        />
        <Slider
          position={Math.max(0, reached)}
          last={now}
          inWords={wanted === undefined ? heading : `${heading}. ${detail ?? ''}`}
          marks={marks}
          onSeek={seek}
        />
        <Button
          icon="forward"
          label="Step forward"
          look="plain"
          disabled={now === 0}
          onClick={() => seek(reached + 1)}
        />
      </div>
      {sharing && wanted !== undefined && (
        <Dialog title={heading} onClose={() => setSharing(false)}>
          <p>{detail}</p>
          <SharedLink label="Link to this moment" path={pathAsOf(wanted)} />
        </Dialog>
      )}
    </section>
  );
}

function describe(moments: readonly Moment[], time: string | undefined): string {
  if (time === undefined) return moments.length > 0 ? 'Drag to see an earlier moment.' : 'Nothing has happened yet.';
  const last = moments.findLast(({ at }) => at <= time);
  const next = moments.find(({ at }) => at > time);
  if (last?.at === time) return `Just after: ${last.sentence}`;
  if (next && time === justBefore(next)) return `Just before: ${next.sentence}`;
  if (next && time >= next.startedAt) return `Part of the way through: ${next.sentence}`;
  if (!next && Date.parse(time) > Date.now()) return 'That time has not come yet. This is all that is recorded so far.';
  if (last) return `After: ${last.sentence}`;
  return next
    ? `That is before the timeline begins, on ${formatInstant(next.startedAt)}.`
    : 'Nothing had happened yet.';
}

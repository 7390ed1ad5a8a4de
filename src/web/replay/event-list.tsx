import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Segments } from '../ui/segments.js';
import type { Recording } from './recording.js';

/** The list holds three such stretches, with the present moment in the middle one. */
const stretch = 20;

const filters = [
  [false, 'All'],
  [true, 'Marks'],
] as const;

interface Props {
  readonly recording: Recording;
  readonly revision: number;
  readonly onSeek: (revision: number) => void;
}

/** The events around the present moment, as sentences. However long the game, only a window of them is built. */
export function EventList({ recording, revision, onSeek }: Props): VNode {
  const { marks, last } = recording;
  const [marksOnly, setMarksOnly] = useState(false);
  const list = useRef<HTMLOListElement>(null);

  const total = marksOnly ? marks.length : last + 1;
  const present = marksOnly ? marks.findLastIndex(mark => mark.position <= revision) : revision;
  const from = Math.max(0, (Math.floor(present / stretch) - 1) * stretch);
  const to = Math.min(total, from + 3 * stretch);
  const revisionOf = (index: number): number => (marksOnly ? (marks[index]?.position ?? 0) : index);
  const rows = useMemo(
    () =>
      Array.from({ length: to - from }, (_, index) => revisionOf(from + index)).map(at => ({
        at,
        sentence: recording.sentenceAt(at),
        kind: recording.markAt(at),
      })),
    [from, to, marksOnly],
  );

  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current]');
    // `scrollIntoView` would move the whole page too.
    if (current) list.current?.scrollTo(0, current.offsetTop - (list.current.clientHeight - current.clientHeight) / 2);
  }, [present, marksOnly]);

  const jump = (text: string, index: number): VNode => (
    <li key={text}>
      <button type="button" class="more" onClick={() => onSeek(revisionOf(index))}>
        {text}
      </button>
    </li>
  );

  return (
    <section class="events card" aria-label="Events">
      <header class="row apart">
        <h2>Events</h2>
        <Segments label="Show" options={filters} value={marksOnly} onChange={setMarksOnly} />
      </header>
      <ol ref={list} class="event-list">
        {total === 0 && <li class="more quiet">This game has no marks.</li>}
        {from > 0 && jump('Earlier…', from - 1)}
        {rows.map(({ at, sentence, kind }, index) => (
          <li key={index} class={at > revision ? 'ahead' : undefined}>
            <button
              type="button"
              aria-current={from + index === present || undefined}
              tabIndex={from + index === Math.max(present, 0) ? 0 : -1}
              onClick={() => onSeek(at)}
            >
              <span class="revision">{at}</span>
              <span>{sentence}</span>
              {kind && <span class={`mark ${kind}`} />}
            </button>
          </li>
        ))}
        {to < total && jump('Later…', to)}
      </ol>
    </section>
  );
}

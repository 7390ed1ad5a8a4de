import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { thinMarks } from '../past/marks.js';
import { Legend, Slider } from '../past/slider.js';
import { Button } from '../ui/button.js';
import { isTaken } from '../ui/dialog.js';
import { useWindowEvent } from '../ui/use-window-event.js';
import { formatNumber } from '../ui/wording.js';
import type { Recording } from './recording.js';
import { speeds, type Playback } from './use-playback.js';

const slots = 100;

export function Timeline({
  recording,
  playback,
}: {
  readonly recording: Recording;
  readonly playback: Playback;
}): VNode {
  const { last, marks } = recording;
  const { revision, playing, speed, seek, toggle, setSpeed } = playback;
  const shown = useMemo(() => thinMarks(marks, last, slots), [last]);
  const toPreviousMark = (): void => seek(marks.findLast(mark => mark.position < revision)?.position ?? 0);
  const toNextMark = (): void => seek(marks.find(mark => mark.position > revision)?.position ?? last);

  useWindowEvent('keydown', event => {
    const onButton = event.target instanceof Element && event.target.matches('button, summary');
    const actions = new Map([
      ['ArrowLeft', event.shiftKey ? toPreviousMark : (): void => seek(revision - 1)],
      ['ArrowRight', event.shiftKey ? toNextMark : (): void => seek(revision + 1)],
      [' ', onButton ? undefined : toggle],
    ]);
    const action = actions.get(event.key);
    if (!action || event.altKey || event.metaKey || event.ctrlKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });

  return (
    <section class="timeline card" aria-label="Playback">
      <Slider
        position={revision}
        last={last}
        inWords={playing ? 'Playing' : `Revision ${revision} of ${last}. ${recording.sentenceAt(revision)}`}
        marks={shown}
        onSeek={seek}
      />
      <div class="row apart">
        <div class="transport">
          <Button icon="previousMark" label="Previous mark" look="plain" onClick={toPreviousMark} />
          <Button icon="back" label="Step back" look="plain" onClick={() => seek(revision - 1)} />
          <Button
            icon={playing ? 'pause' : 'play'}
            label={playing ? 'Pause' : 'Play'}
            look="primary"
            onClick={toggle}
          />
          <Button icon="forward" label="Step forward" look="plain" onClick={() => seek(revision + 1)} />
          <Button icon="nextMark" label="Next mark" look="plain" onClick={toNextMark} />
          <select aria-label="Speed" value={speed} onChange={event => setSpeed(Number(event.currentTarget.value))}>
            {speeds.map(each => (
              <option key={each} value={each}>
                {each}×
              </option>
            ))}
          </select>
        </div>
        <Legend marks={shown} />
        <p class="position quiet small">
          Revision <strong>{formatNumber(revision)}</strong> of {formatNumber(last)}
        </p>
      </div>
    </section>
  );
}

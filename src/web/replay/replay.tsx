import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Board } from '../game/board.js';
import { show } from '../game/views.js';
import { EventList } from './event-list.js';
import type { Recording } from './recording.js';
import { Timeline } from './timeline.js';
import type { Playback } from './use-playback.js';

interface Props {
  readonly recording: Recording;
  readonly playback: Playback;
  /** What can be done with this moment. */
  readonly children?: ComponentChildren;
}

export function Replay({ recording, playback, children }: Props): VNode {
  const { revision, seek } = playback;
  const view = useMemo(() => show(recording.snapshotAt(revision)), [recording, revision]);
  return (
    <div class="replay">
      <div class="stack">
        <Board view={view} />
        <Timeline recording={recording} playback={playback} />
        {children}
      </div>
      <EventList recording={recording} revision={revision} onSeek={seek} />
    </div>
  );
}

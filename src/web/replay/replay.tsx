import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { viewOf } from '../../projections/project.js';
import { presenterOf } from '../kinds/kinds.js';
import { EventList } from './event-list.js';
import type { Recording } from './recording.js';
import { Timeline } from './timeline.js';
import type { Playback } from './use-playback.js';

interface Props {
  readonly recording: Recording;
  readonly playback: Playback;
  /** In place of the board that the recording would give. */
  readonly board?: ComponentChildren;
  /** What can be done with this moment. */
  readonly children?: ComponentChildren;
}

export function Replay({ recording, playback, board, children }: Props): VNode {
  const { revision, seek } = playback;
  return (
    <div class="replay">
      <div class="stack">
        {board || <FoldedBoard recording={recording} revision={revision} />}
        <Timeline recording={recording} playback={playback} />
        {children}
      </div>
      <EventList recording={recording} revision={revision} onSeek={seek} />
    </div>
  );
}

function FoldedBoard({ recording, revision }: { readonly recording: Recording; readonly revision: number }): VNode {
  const view = useMemo(() => viewOf(recording.snapshotAt(revision)), [recording, revision]);
  const { Board } = presenterOf(view.kind);
  return <Board view={view} />;
}

import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { hasCode } from '../../errors/scorebook-error.js';
import type { FiledHistory } from '../../history/file.js';
import type { GameEvent } from '../../games/kinds.js';
import { parseEvent } from '../../history/line.js';
import { Problem } from '../ui/states.js';
import { Recording } from './recording.js';
import { Replay } from './replay.js';
import { startFrom, usePlayback } from './use-playback.js';

/** The replay of a history's lines, which may be damaged. */
export function FiledReplay({ history, at }: { readonly history: FiledHistory; readonly at: string | null }): VNode {
  const { recording, error } = useMemo(() => record(history), [history]);
  const playback = usePlayback(recording, startFrom(at, recording));
  useLayoutEffect(() => playback.seek(startFrom(at, recording)), [at]);
  return (
    <>
      <Problem error={error} />
      {recording.last >= 0 && <Replay recording={recording} playback={playback} />}
    </>
  );
}

/** As much of a history as can be replayed. */
function record({ game, lines }: FiledHistory): { readonly recording: Recording; readonly error?: unknown } {
  const recording = new Recording();
  try {
    for (const [revision, line] of lines.entries()) recording.append(parseEvent(line, game, revision) as GameEvent);
    return { recording };
  } catch (error) {
    const lacksRules = recording.last < 0 && hasCode(error, 'history.too-new');
    const why = 'The page lacks the rules of this game. Use "scorebook replay", with --plugin for a game of your own.';
    return { recording, error: lacksRules ? new Error(why) : error };
  }
}

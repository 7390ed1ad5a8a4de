import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { GameAudit } from '../../audit/report.js';
import { Scores } from '../kinds/plain.js';
import { Loading, Problem } from '../ui/states.js';
import { Replay } from './replay.js';
import type { Filed } from './use-filed.js';
import { startFrom, usePlayback } from './use-playback.js';

interface Props {
  readonly filed: Filed | undefined;
  readonly at: string | null;
  /** The server's audit of a game whose rules the page lacks. Its ledger gives the scores at each moment. */
  readonly hosts?: GameAudit | undefined;
}

/** The replay of a history's lines, which may be damaged. */
export function FiledReplay({ filed, ...props }: Props): VNode {
  if (!filed) return <Loading what="the events" />;
  return (
    <>
      <Problem error={filed.error} />
      {filed.recording.last >= 0 && <Playing key={filed} {...filed} {...props} />}
    </>
  );
}

function Playing({ recording, lacksRules, at, hosts }: Filed & Omit<Props, 'filed'>): VNode {
  const playback = usePlayback(recording, startFrom(at, recording));
  useLayoutEffect(() => playback.seek(startFrom(at, recording)), [at]);
  const board = lacksRules && (
    <>
      {hosts && <Scores view={{ scores: scoresAt(hosts, playback.revision) }} />}
      <p class="notice">
        This page lacks the rules of this game.{' '}
        {hosts
          ? 'The events are those of the file, and the scores are the server’s word.'
          : 'It replays the events as they were recorded, without scores. "scorebook replay" with --plugin shows those.'}
      </p>
    </>
  );
  return <Replay recording={recording} playback={playback} board={board} />;
}

function scoresAt({ scores, ledger }: GameAudit, moment: number): Record<string, number> {
  const steps = ledger.filter(({ revision = 0 }) => revision <= moment);
  return Object.fromEntries(
    Object.keys(scores).map(name => [name, steps.findLast(step => step.name === name)?.total ?? 0]),
  );
}

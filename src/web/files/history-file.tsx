import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatHistory, type FiledHistory } from '../../formats/history.js';
import { parseEvent } from '../../store/reading.js';
import type { GameEvent } from '../../games.js';
import { GameReport } from '../audit/game-report.js';
import { Recording } from '../replay/recording.js';
import { Replay } from '../replay/replay.js';
import { startFrom, usePlayback } from '../replay/use-playback.js';
import { client } from '../shell/server.js';
import { Failed, Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';

interface Props {
  readonly histories: Promise<readonly FiledHistory[]>;
  readonly tab: 'replay' | 'audit';
  readonly query: URLSearchParams;
}

export function HistoryFile({ histories, tab, query }: Props): VNode {
  const { value: games, error } = useLatest(() => histories, [histories]);
  const [chosen, setChosen] = useState(0);
  const history = games?.[chosen];
  if (error) return <Failed title="This history cannot be read" error={error} />;
  if (!games || !history) return <Loading what="the history" />;

  return (
    <>
      <div class="game-tabs unprinted">
        <nav class="segments" aria-label="This file">
          <a href="/replay" aria-current={tab === 'replay' ? 'page' : undefined}>
            Replay
          </a>
          <a href="/audit" aria-current={tab === 'audit' ? 'page' : undefined}>
            Audit
          </a>
        </nav>
        {games.length > 1 && (
          <select aria-label="Game" value={chosen} onChange={event => setChosen(Number(event.currentTarget.value))}>
            {games.map(({ game }, index) => (
              <option key={index} value={index}>
                Game {index + 1} of {games.length}: {game}
              </option>
            ))}
          </select>
        )}
      </div>
      {tab === 'replay' ? (
        <FiledReplay key={chosen} history={history} at={query.get('at')} />
      ) : (
        <GameReport
          key={chosen}
          version={history}
          audit={async options => (await client.auditFile(new Blob([formatHistory(history.lines)]), options)).games[0]}
          linkTo={revision => (revision === undefined ? '/replay' : `/replay?at=${revision}`)}
        />
      )}
    </>
  );
}

function FiledReplay({ history, at }: { readonly history: FiledHistory; readonly at: string | null }): VNode {
  const { recording, error } = useMemo(() => record(history), [history]);
  const playback = usePlayback(recording, startFrom(at, recording));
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
    return { recording, error };
  }
}

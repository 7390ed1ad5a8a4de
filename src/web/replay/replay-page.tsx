import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { auditTime, concatMap, map, tap } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import type { GameView } from '../../projections/projection.js';
import { viewOf } from '../../projections/project.js';
import { SharedLink } from '../access/shared-link.js';
import { DownloadLink, save } from '../browser/download-link.js';
import { amendAddress, momentPath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { GameHeader } from '../game/game-header.js';
import { isBuiltIn } from '../kinds/kinds.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Loading, Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useLatest } from '../ui/use-latest.js';
import { Recording } from './recording.js';
import { Replay } from './replay.js';
import { recordUpTo, ServedBoard } from './served.js';
import { startFrom, usePlayback } from './use-playback.js';

const redrawMs = 100;
/** Browsers limit how often a page may change its address. */
const settleMs = 300;

/** A stored game's replay. One that is still being played grows at the end. */
export function ReplayPage({ first, at }: { readonly first: GameView; readonly at: string | null }): VNode {
  const { game } = first;
  const recording = useMemo(() => new Recording(), [game]);
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  const [sharing, setSharing] = useState(false);
  const served = !isBuiltIn(first.kind);
  const { value: newest, error } = useLatest(
    () =>
      served
        ? client.watch(game, { onConnection }).pipe(concatMap(view => recordUpTo(view, recording)))
        : client.events(game, { onConnection }).pipe(
            tap(event => recording.append(event)),
            auditTime(redrawMs),
            map(({ revision }) => viewOf(recording.snapshotAt(revision))),
          ),
    [recording],
  );
  const last = newest?.revision ?? -1;
  const loaded = last >= first.revision;

  return (
    <div class="stack">
      <GameHeader
        view={(loaded && newest) || first}
        tab="replay"
        connection={connection}
        error={error}
        onShare={loaded ? () => setSharing(true) : undefined}
      />
      {loaded && <Moment {...{ game, served, recording, at, sharing, setSharing }} />}
      {!loaded && !error && <Loading what={`the events (${Math.floor((100 * (last + 1)) / (first.revision + 1))}%)`} />}
    </div>
  );
}

interface MomentProps {
  readonly game: string;
  readonly recording: Recording;
  readonly served: boolean;
  readonly at: string | null;
  readonly sharing: boolean;
  readonly setSharing: (sharing: boolean) => void;
}

function Moment({ game, served, recording, at, sharing, setSharing }: MomentProps): VNode {
  const playback = usePlayback(recording, startFrom(at, recording));
  const { revision } = playback;
  const packing = useAction();
  // The replay may go on playing behind the dialog.
  const shared = useMemo(() => (sharing ? revision : undefined), [sharing]);
  const written = useRef(at);
  useLayoutEffect(() => {
    const timer = setTimeout(() => {
      // Back may just have changed the address, and the board is about to follow it.
      if (new URLSearchParams(location.search).get('at') !== written.current) return;
      written.current = String(revision);
      amendAddress(momentPath(game, revision));
    }, settleMs);
    return () => clearTimeout(timer);
  }, [revision]);
  // Back, Forward and links change the address too.
  useLayoutEffect(() => {
    if (at !== written.current) playback.seek(startFrom(at, recording));
    written.current = at;
  }, [at]);

  return (
    <Replay recording={recording} playback={playback} board={served && <ServedBoard game={game} at={revision} />}>
      <div class="row">
        <Button icon="share" onClick={() => setSharing(true)}>
          Link to this moment
        </Button>
        <DownloadLink path={`/api/games/${game}/history`} name={`${game}.jsonl`}>
          Export
        </DownloadLink>
        <Button icon="download" disabled={packing.busy} onClick={() => packing.run(() => savePacked(game))}>
          Export packed
        </Button>
      </div>
      <Problem error={packing.error} />
      {shared !== undefined && (
        <Dialog title={`Revision ${shared}`} onClose={() => setSharing(false)}>
          <p>{recording.sentenceAt(shared)}</p>
          <SharedLink label="Link to this moment" path={momentPath(game, shared)} />
        </Dialog>
      )}
    </Replay>
  );
}

/** A plain link would leave a refusal untold. */
async function savePacked(game: string): Promise<void> {
  save(`${game}.sbk`, new Uint8Array(await client.export(game, { format: 'packed' })));
}

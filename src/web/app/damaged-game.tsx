import type { VNode } from 'preact';
import { StoredReport } from '../audit/audit-page.js';
import { gamePath, useTitle } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { FiledReplay } from '../replay/filed-replay.js';
import { useFiled } from '../replay/use-filed.js';
import { Tabs } from '../ui/segments.js';
import { Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';

interface Props {
  readonly game: string;
  readonly tab: string | undefined;
  readonly at: string | null;
}

/** A history that gives no view can still be audited, and replayed as far as the damage. */
export function DamagedGame({ game, tab, at }: Props): VNode {
  const [replay, audit] = [gamePath(game, 'replay'), gamePath(game, 'audit')];
  useTitle('Damaged game');
  return (
    <div class="stack">
      <header class="game-header">
        <h1 class="game-title">This game’s history is damaged</h1>
        <div class="game-tabs unprinted">
          <Tabs
            label="This game"
            links={[
              [replay, 'Replay'],
              [audit, 'Audit'],
            ]}
            current={tab === 'replay' ? replay : audit}
          />
        </div>
      </header>
      {tab === 'replay' ? <Remains game={game} at={at} /> : <StoredReport game={game} />}
    </div>
  );
}

function Remains({ game, at }: Omit<Props, 'tab'>): VNode {
  const { value: lines, error } = useLatest(
    async () => new Blob([await client.export(game, { members: false })]),
    [game],
  );
  const filed = useFiled(game, lines);
  return error ? <Problem error={error} /> : <FiledReplay filed={filed} at={at} />;
}

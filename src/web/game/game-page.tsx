import type { VNode } from 'preact';
import { ScorebookError } from '../../errors.js';
import { AuditPage, DamagedGame } from '../audit/audit-page.js';
import { BowlingPage } from '../bowling/bowling-page.js';
import { ReplayPage } from '../replay/replay-page.js';
import { client } from '../shell/server.js';
import { MatchPage } from '../tetris/match-page.js';
import { Failed, Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { DisplayPage } from './display-page.js';

interface Props {
  readonly game: string;
  readonly tab: string | undefined;
  readonly query: URLSearchParams;
}

export function GamePage({ game, tab, query }: Props): VNode {
  const { value: first, error } = useLatest(() => client.view(game), [game]);
  if (error instanceof ScorebookError && error.code === 'history.damaged') return <DamagedGame game={game} />;
  if (error) return <Failed title="This game cannot be shown" error={error} />;
  if (!first) return <Loading what="the game" />;

  if (tab === 'replay') return <ReplayPage first={first} at={query.get('at')} />;
  if (tab === 'audit') return <AuditPage first={first} />;
  if (tab === 'display') return <DisplayPage first={first} transparent={query.has('transparent')} />;
  return first.kind === 'bowling' ? <BowlingPage first={first} /> : <MatchPage first={first} />;
}

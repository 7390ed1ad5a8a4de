import type { VNode } from 'preact';
import type { AuditReport } from '../../audit/report.js';
import { conclusionOf, reportOf } from '../../audit/conclusion.js';
import { messageOf } from '../../errors/scorebook-error.js';
import { formatHistory, type FiledHistory } from '../../history/file.js';
import { categoryOf } from '../../history/streams.js';
import { storedMoment } from '../audit/audit-page.js';
import { GameReport } from '../audit/game-report.js';
import { useAudit, type Auditing, type Question } from '../audit/use-audit.js';
import { keyFor } from '../receipts/keeping.js';
import { FiledReplay } from '../replay/filed-replay.js';
import { amendAddress } from '../shell/navigation.js';
import { client } from '../shell/server.js';
import { Tabs } from '../ui/segments.js';
import { Failed, Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import type { Contents } from './dropped.js';

/** A longer receipt does not fit in an address, and goes in the file. */
const longestInQuery = 2000;

interface Props {
  readonly contents: Promise<Contents>;
  readonly tab: 'replay' | 'audit';
  readonly query: URLSearchParams;
}

export function HistoryFile({ contents, ...place }: Props): VNode {
  const { value, error } = useLatest(() => contents, [contents]);
  if (error) return <Failed title="This history cannot be read" error={error} />;
  return value ? <Opened contents={value} {...place} /> : <Loading what="the history" />;
}

function Opened({ contents, tab, query }: Omit<Props, 'contents'> & { readonly contents: Contents }): VNode {
  const { histories } = contents;
  const auditing = useAudit(question => auditContents(contents, question), [contents]);
  const failing = new Set(auditing.report?.games.flatMap(({ game, findings }) => (findings.length > 0 ? game : [])));
  const history =
    histories.find(({ game }) => game === query.get('game')) ??
    histories.find(({ game }) => failing.has(game) && categoryOf(game) === 'game') ??
    histories.find(({ game }) => (categoryOf(game) === 'game') === (tab === 'replay')) ??
    histories[0];
  if (!history) return <GameReport auditing={auditing} linkTo={storedMoment} />;

  const pathTo = (to: string, game: string, at?: number): string => {
    const search = new URLSearchParams({
      ...(histories.length > 1 && { game }),
      ...(at !== undefined && { at: `${at}` }),
    });
    return `/${to}${search.size > 0 ? '?' : ''}${search.toString()}`;
  };
  // A league's own history has no board to replay.
  const played =
    categoryOf(history.game) === 'game'
      ? history
      : (histories.find(({ game }) => categoryOf(game) === 'game') ?? history);
  const [replay, audit] = [pathTo('replay', played.game), pathTo('audit', history.game)];
  const tabs = [
    [replay, 'Replay'],
    [audit, 'Audit'],
  ] as const;
  return (
    <>
      {tab === 'replay' && <Caution auditing={auditing} href={audit} />}
      <div class="game-tabs unprinted">
        <Tabs label="This file" links={tabs} current={tab === 'replay' ? replay : audit} />
        {histories.length > 1 && (
          <select
            aria-label="Game"
            value={history.game}
            onChange={event => amendAddress(pathTo(tab, event.currentTarget.value))}
          >
            {histories.map(({ game }, index) => (
              <option key={index} value={game}>
                {categoryOf(game) === 'game' ? 'Game' : 'League'} {index + 1} of {histories.length}: {game}
                {failing.has(game) && ' (failed)'}
              </option>
            ))}
          </select>
        )}
      </div>
      {tab === 'replay' ? (
        <FiledReplay key={history} history={history} at={query.get('at')} />
      ) : (
        <GameReport auditing={auditing} game={history.game} linkTo={(game, at) => pathTo('replay', game, at)} />
      )}
    </>
  );
}

/** The verdict, above a replay that would otherwise be believed. */
function Caution({ auditing, href }: { readonly auditing: Auditing; readonly href: string }): VNode {
  const { report, checking, error } = auditing;
  if (error !== undefined) {
    return (
      <p class="notice bad" role="alert">
        <strong>This file could not be checked.</strong> {messageOf(error)}
      </p>
    );
  }
  if (!report || checking) return <p class="notice">Checking this file…</p>;
  const { verdict, headline } = conclusionOf(report);
  const [first] = report.games.flatMap(({ findings }) => findings);
  return (
    <p class={`notice ${first ? 'bad' : verdict === 'passed' ? 'good' : 'caution'}`} role={first ? 'alert' : 'status'}>
      <strong>{headline}.</strong> {first?.message} <a href={href}>See the audit</a>
    </p>
  );
}

/** The whole file is audited, and a claim is held against only the game that it was made of. */
async function auditContents({ bytes, histories, receipts }: Contents, question: Question): Promise<AuditReport> {
  const { claims = {}, receipt = '', game } = question;
  const key = question.key ?? keyFor(receipts + receipt);
  const long = receipt.length > longestInQuery;
  const file = long
    ? new Blob([...histories.map(({ lines }) => formatHistory(lines)), `${receipts}\n${receipt}\n`])
    : bytes;
  const options = { key, receipt: (!long && receipt) || undefined };
  const claimed: FiledHistory | undefined = histories.find(each => each.game === game);
  if (histories.length < 2 || !claimed || Object.keys(claims).length === 0) {
    return client.auditFile(file, { ...options, claims });
  }

  const report = await client.auditFile(file, options);
  const [own] = (await client.auditFile(new Blob([formatHistory(claimed.lines)]), { claims })).games;
  const wrong = own?.findings.filter(({ check }) => check === 'score') ?? [];
  const games = report.games.map(audit => {
    if (audit.game !== game || wrong.length === 0) return audit;
    const findings = [...audit.findings.filter(({ check }) => check !== 'score'), ...wrong];
    return { ...audit, findings, checks: { ...audit.checks, score: 'failed' as const } };
  });
  return reportOf({ ...report, games });
}

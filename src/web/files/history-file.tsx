import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { conclusionOf } from '../../audit/conclusion.js';
import { messageOf } from '../../errors/scorebook-error.js';
import { categoryOf } from '../../history/streams.js';
import { storedMoment } from '../audit/audit-page.js';
import { GameReport } from '../audit/game-report.js';
import { auditIn, HostsWord, useHostsReport } from '../audit/hosts-word.js';
import { auditServed } from '../audit/served.js';
import { useAudit, type Auditing } from '../audit/use-audit.js';
import { isVerifier } from '../browser/inline-worker.js';
import { amendAddress } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import type { Contents } from '../checker/contents.js';
import { inWorker } from '../checker/in-worker.js';
import { keeper } from '../keeper/keeping.js';
import { FiledBoard, FiledTitle } from '../replay/filed-game.js';
import { FiledReplay } from '../replay/filed-replay.js';
import { useFiled } from '../replay/use-filed.js';
import { Progress } from '../ui/progress.js';
import { Tabs } from '../ui/segments.js';
import { Blank } from '../ui/states.js';
import { useCurrent } from '../ui/use-latest.js';

interface Props<Given = Contents> {
  readonly contents: Given;
  readonly tab: 'replay' | 'audit';
  readonly query: URLSearchParams;
  /** The key that must have signed every receipt, unless a question gives another. */
  readonly signer?: string | undefined;
}

export function HistoryFile({ contents, ...place }: Props<Contents | Error>): VNode {
  if (contents instanceof Error) return <Unfit title="This file cannot be read" why={contents.message} />;
  if (contents.histories.length > 0) return <Opened contents={contents} {...place} />;
  if (!isVerifier) return <Receipts receipts={contents.receipts} />;
  const why = 'Open the history that it is for, and paste the receipt under "With a receipt".';
  return <Unfit title="This file holds receipts, but no history" why={why} />;
}

function Unfit({ title, why }: { readonly title: string; readonly why: string }): VNode {
  return (
    <Blank icon="alert" title={title}>
      <p role="alert">{why}</p>
    </Blank>
  );
}

/** Receipts alone are held against what the server has now. */
function Receipts({ receipts }: { readonly receipts: string }): VNode {
  const auditing = useAudit(
    (question, watching) =>
      auditServed({}, { ...question, receipt: [receipts, question.receipt ?? ''].join('\n').trim() }, watching),
    [receipts],
  );
  return <GameReport auditing={auditing} linkTo={storedMoment} />;
}

function Opened({ contents, tab, query, signer }: Props): VNode {
  const remembered = useCurrent(keeper.trustedKey) ?? undefined;
  const ownKey = isVerifier ? undefined : remembered;
  const auditing = useAudit(
    async ({ game, key = signer, ...question }, watching) => ({
      ...(await inWorker('audit', { file: contents.plain, ...question, claimsOn: game, key, ownKey }, watching)),
      trustedKey: key ?? ownKey,
    }),
    [contents, ownKey],
  );
  const hosts = useHostsReport(auditing, ({ claims }) => client.auditFile(contents.plain, { claims }));
  const histories = useMemo(() => withNames(contents), [contents]);
  const failing = new Set(auditing.report?.games.flatMap(({ game, findings }) => (findings.length > 0 ? game : [])));
  const isGame = ({ game }: Named): boolean => categoryOf(game) === 'game';
  const history = (histories.find(({ name }) => name === query.get('game')) ??
    (tab === 'audit' ? histories.find(each => !isGame(each)) : undefined) ??
    histories.find(each => isGame(each) && failing.has(each.game)) ??
    histories.find(isGame) ??
    histories[0]) as Named;
  // A league's own history has no board to replay.
  const lines = useMemo(
    () => (isGame(history) ? contents.lines.slice(history.start, history.end) : undefined),
    [history],
  );
  const filed = useFiled(history.game, lines);

  const pathTo = (to: string, name: string, at?: number): string => {
    const search = new URLSearchParams({
      ...(histories.length > 1 && { game: name }),
      ...(at !== undefined && { at: `${at}` }),
    });
    return `/${to}${search.size > 0 ? '?' : ''}${search.toString()}`;
  };
  const linkTo = (game: string, at: number | undefined): string => pathTo('replay', game, at);
  const played = isGame(history) ? history : histories.find(isGame);
  const [replay, audit] = [played && pathTo('replay', played.name), pathTo('audit', history.name)];
  const isReplay = tab === 'replay' && isGame(history);
  const tabs = [...(replay ? [[replay, 'Replay'] as const] : []), [audit, 'Audit'] as const];
  const hostsAudit = auditIn(hosts, history.game);
  return (
    <>
      {isReplay && <Caution auditing={auditing} href={audit} />}
      <div class="game-tabs unprinted">
        <Tabs label="This file" links={tabs} current={(isReplay && replay) || audit} />
        {histories.length > 1 && (
          <select
            aria-label="Game"
            value={history.name}
            onChange={event => amendAddress(pathTo(tab, event.currentTarget.value))}
          >
            {histories.map((each, index) => (
              <option key={index} value={each.name}>
                {isGame(each) ? 'Game' : 'League'} {index + 1} of {histories.length}: {each.game}
                {each.name !== each.game && ', again'}
                {failing.has(each.game) && ' (failed)'}
              </option>
            ))}
          </select>
        )}
      </div>
      <FiledTitle filed={filed} table={auditIn(auditing.report, history.game)?.table} />
      {isReplay ? (
        <FiledReplay filed={filed} at={query.get('at')} hosts={hostsAudit} />
      ) : (
        <GameReport
          auditing={auditing}
          game={history.game}
          linkTo={linkTo}
          board={
            filed?.lacksRules
              ? hosts && <HostsWord report={hosts} game={history.game} linkTo={linkTo} />
              : filed && <FiledBoard {...filed} />
          }
          names={hostsAudit && filed?.lacksRules ? Object.keys(hostsAudit.scores) : undefined}
        />
      )}
    </>
  );
}

type Named = Contents['histories'][number] & { readonly name: string };

/** What the address calls each history. Evidence of a rewrite holds one game twice. */
function withNames({ histories }: Contents): Named[] {
  const copies = new Map<string, number>();
  return histories.map(history => {
    const copy = (copies.get(history.game) ?? 0) + 1;
    copies.set(history.game, copy);
    return { ...history, name: copy > 1 ? `${history.game}.${copy}` : history.game };
  });
}

/** The verdict, above a replay that would otherwise be believed. */
function Caution({ auditing, href }: { readonly auditing: Auditing; readonly href: string }): VNode {
  const { report, checking, progress, error } = auditing;
  if (error !== undefined) {
    return (
      <p class="notice bad" role="alert">
        <strong>This file could not be checked.</strong> {messageOf(error)}
      </p>
    );
  }
  if (!report || checking) return <Progress label="Checking this file…" share={progress} />;
  const { verdict, headline } = conclusionOf(report);
  const [first] = report.games.flatMap(({ findings }) => findings);
  return (
    <p class={`notice ${first ? 'bad' : verdict === 'passed' ? 'good' : 'caution'}`} role={first ? 'alert' : 'status'}>
      <strong>{headline}.</strong> {first?.message} <a href={href}>See the audit</a>
    </p>
  );
}

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { conclusionOf, titleOf, verdictOf } from '../../audit/conclusion.js';
import type { GameAudit } from '../../audit/report.js';
import { Button } from '../ui/button.js';
import { Progress } from '../ui/progress.js';
import { Failed, Problem } from '../ui/states.js';
import { formatMoment, formatNumber } from '../ui/wording.js';
import { Findings } from './findings.js';
import { LeagueTables } from './league-tables.js';
import { Corrections, Ledger } from './ledger.js';
import { Provenance, Ruling } from './provenance.js';
import { Questions } from './questions.js';
import type { Auditing } from './use-audit.js';
import { CheckVerdicts, VerdictBanner } from './verdicts.js';

const pageSize = 20;

interface Props {
  readonly auditing: Auditing;
  /** The game to show in full. The verdict and the findings are always those of the whole report. */
  readonly game?: string | undefined;
  /** The address of a revision in a game's replay, or of its end. */
  readonly linkTo: (game: string, revision: number | undefined) => string;
  /** Those whose scores can be claimed, if the audit does not know them. */
  readonly names?: readonly string[] | undefined;
  readonly board?: ComponentChildren;
  readonly side?: ComponentChildren;
}

/** Findings come first, and then a league, which sums up what is unsigned in its games. */
function urgencyOf({ findings, table }: GameAudit): number {
  return findings.length > 0 ? 2 : table ? 1 : 0;
}

/** The audit of histories, stored or dropped on the page. */
export function GameReport({ auditing, game, linkTo, names, board, side }: Props): VNode {
  const { report, at, asked, ask, checking, progress, error } = auditing;
  const [shown, setShown] = useState(pageSize);
  const answers = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (asked.claims) answers.current?.scrollIntoView({ block: 'nearest' });
  }, [asked, checking]);

  const audit = report?.games.find(each => (game === undefined ? each.table : each.game === game)) ?? report?.games[0];
  if (!report || !audit) {
    if (error === undefined)
      return (
        <div class="blank" role="status">
          <Progress label="Checking…" share={progress} />
        </div>
      );
    return <Failed title="The audit could not be run" error={error} onRetry={() => ask({})} />;
  }

  const conclusion = conclusionOf(report);
  const answered = !checking && error === undefined;
  const alone = report.games.length === 1;
  const { scores, checks, game: id = '' } = audit;
  const upheld = Object.entries(answered && asked.game === id ? (asked.claims ?? {}) : {}).filter(
    ([name, score]) => checks.score && scores[name] === score,
  );
  const remarked = report.games
    .filter(
      each =>
        each.findings.length > 0 ||
        (each.coverage?.gap && (each === audit || each.table || verdictOf(each) !== 'passed')) ||
        each.disputes ||
        each.lacksRules ||
        each.unverifiedKeys ||
        each.unverifiedPredecessor ||
        ((each === audit || each.table) && each.warnings.length > 0),
    )
    .toSorted((a, b) => urgencyOf(b) - urgencyOf(a));
  const link = (revision: number | undefined): string => linkTo(id, revision);
  return (
    <div class="report">
      <section class="card stack report-verdict">
        {answered ? (
          <VerdictBanner
            {...conclusion}
            detail={`${alone ? `Game ${id}.` : conclusion.counts} Audited ${formatMoment(at)}.`}
          />
        ) : checking ? (
          <VerdictBanner headline="Checking…" detail="The history is being replayed." />
        ) : (
          <VerdictBanner verdict="failed" headline="This could not be checked" detail="There is no verdict." />
        )}
        {checking && <Progress label="Replayed" share={progress} />}
        {answered && <CheckVerdicts audits={report.games} />}
      </section>
      <div class="stack report-main">
        <div ref={answers} class="stack report-answers" aria-live="polite">
          <Problem error={error} />
          {upheld.map(([name, score]) => (
            <p key={name} class="notice good">
              The claim is right: {name} has {formatNumber(score)}.
            </p>
          ))}
          {remarked.slice(0, shown).map((each, index) => (
            <section key={index} class="stack tight">
              {!alone && (
                <h3>{[titleOf(each), ...Object.keys(each.scores).slice(0, each.table ? 0 : 4)].join(' · ')}</h3>
              )}
              <Findings
                audit={each}
                linkTo={
                  each.checks.integrity && each.kind !== 'league'
                    ? revision => linkTo(each.game ?? '', revision)
                    : undefined
                }
              />
            </section>
          ))}
          {remarked.length > shown && <Button onClick={() => setShown(shown * 4)}>Show more</Button>}
        </div>
        {board}
        {audit.table && <LeagueTables table={audit.table} />}
        {!audit.table && Object.keys(scores).length > 0 && (
          <Ledger audit={audit} linkTo={link} of={alone ? undefined : id} />
        )}
        <Corrections audit={audit} linkTo={link} />
        {answered && <Provenance trustedKey={report.trustedKey} />}
      </div>
      <div class="stack report-side">
        <Questions
          names={names ?? (audit.table ? [] : Object.keys(scores))}
          onAsk={question => ask({ ...question, game: id })}
        />
        {side}
      </div>
      {answered && <Ruling />}
    </div>
  );
}

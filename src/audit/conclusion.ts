// The verdict. The library, HTTP, the terminal and the page all take it from here.
import { count } from '../projections/count.js';
import { isSkipped, type AuditReport, type GameAudit, type Skipped, type Verdict } from './report.js';

/** The verdict with its words. */
export interface Conclusion {
  readonly verdict: Verdict;
  readonly headline: string;
  /** How many games passed, failed and were skipped. */
  readonly counts: string;
}

type Entries = Pick<AuditReport, 'games' | 'skipped'>;

/** The verdict on one history or row. A report has the worst of its entries' verdicts, and is unproved with none. */
export function verdictOf({ findings, coverage, lacksRules }: GameAudit): Verdict {
  if (findings.length > 0) return 'failed';
  return lacksRules || (coverage && coverage.vouched < coverage.events) ? 'unproved' : 'passed';
}

/** Counts a report's entries one at a time, so that a report too long for memory still gets its conclusion. */
export class AuditCounter {
  readonly #verdicts: Record<Verdict, number> = { passed: 0, failed: 0, unproved: 0 };
  readonly #subjects = { game: 0, series: 0, league: 0 };
  #findings = 0;
  #skipped = 0;
  readonly #has = { rows: false, receipt: false, gap: false, missingRules: false, missingPredecessor: false };

  add(entry: GameAudit | Skipped): void {
    if (isSkipped(entry)) {
      this.#skipped += 1;
      return;
    }
    const verdict = verdictOf(entry);
    this.#verdicts[verdict] += 1;
    this.#subjects[subjectOf(entry)] += 1;
    this.#findings += entry.findings.length;
    this.#has.rows ||= entry.line !== undefined;
    this.#has.receipt ||= entry.checks.receipt !== undefined;
    this.#has.gap ||= verdict === 'unproved' && entry.coverage?.gap !== undefined;
    this.#has.missingRules ||= entry.lacksRules === true;
    this.#has.missingPredecessor ||= entry.unverifiedPredecessor !== undefined;
  }

  get verdict(): Verdict {
    const { passed, failed, unproved } = this.#verdicts;
    return failed > 0 ? 'failed' : unproved > 0 || passed === 0 ? 'unproved' : 'passed';
  }

  get conclusion(): Conclusion {
    const { verdict } = this;
    const { passed, failed, unproved } = this.#verdicts;
    const { game, series, league } = this.#subjects;
    const skipped = this.#skipped > 0 ? ` ${count(this.#skipped, 'row')} skipped.` : '';
    if (game + series + league === 0) {
      return { verdict, headline: 'Nothing was checked', counts: `There was no game to check.${skipped}` };
    }
    const subjects = [count(game, 'game'), series > 0 && `${series} series`, league > 0 && count(league, 'league')];
    const all = subjects.filter(Boolean).join(' and ');
    const doubted = unproved > 0 ? `, ${unproved} unproved` : '';
    const counts = `${all} checked: ${passed} passed${doubted}, ${failed} with findings.${skipped}`;
    return { verdict, headline: this.#headline(all), counts };
  }

  #headline(all: string): string {
    const { game, series, league } = this.#subjects;
    const { rows, receipt, gap, missingRules, missingPredecessor } = this.#has;
    const alone = game === 1 && !rows;
    if (this.verdict === 'failed') {
      return alone || series + league > 0
        ? `The audit has ${count(this.#findings, 'finding')}`
        : `${this.#verdicts.failed} of ${all} failed the audit`;
    }
    if (this.verdict === 'unproved') {
      if (missingRules) return `Not proved: the rules of ${alone ? 'this game' : 'a game'} are not here`;
      if (!receipt) return 'Not proved: there is no receipt for the key to check';
      return gap ? 'Not proved: part of this is not signed' : "Not proved: the receipt's signer is not verified";
    }
    if (this.#skipped > 0) return `No score is wrong, but ${count(this.#skipped, 'row')} could not be checked`;
    const every = league > 0 ? 'Everything' : alone ? 'This game' : rows ? 'Every score' : 'Every game';
    return `${every} checks out${missingPredecessor ? ', but an earlier game of its series is not here' : ''}`;
  }
}

export function conclusionOf({ games, skipped }: Entries): Conclusion {
  const counter = new AuditCounter();
  for (const entry of [...games, ...skipped]) counter.add(entry);
  return counter.conclusion;
}

export function reportOf({ games, skipped }: Entries): AuditReport {
  return { ...outcomeOf(conclusionOf({ games, skipped }).verdict), games, skipped };
}

/** `ok` says only that there is no finding. */
export function outcomeOf(verdict: Verdict): Pick<AuditReport, 'ok' | 'verdict'> {
  return { ok: verdict !== 'failed', verdict };
}

/** What one history among many is called. */
export function titleOf({ game, kind, table }: GameAudit): string {
  return kind === 'league' ? `League ${table?.name ?? game}` : `Game ${game}`;
}

export interface SignedScore {
  readonly name: string;
  readonly signed: number | undefined;
  readonly now: number | undefined;
}

/** Empty unless a receipt and the history disagree. */
export function signedBesidePresent({ signedScores, scores }: GameAudit): SignedScore[] {
  if (!signedScores) return [];
  const [signed, now] = [new Map(Object.entries(signedScores)), new Map(Object.entries(scores))];
  const names = new Set([...signed.keys(), ...now.keys()]);
  return Array.from(names, name => ({ name, signed: signed.get(name), now: now.get(name) }));
}

function subjectOf({ kind, series }: GameAudit): 'game' | 'series' | 'league' {
  return kind === 'league' ? 'league' : series ? 'series' : 'game';
}

import { count } from '../projections/count.js';
import { isSkipped, type AuditReport, type GameAudit, type Skipped } from './report.js';

/** The one answer to "does it check out?", for the page, the terminal and print. */
export interface Conclusion {
  /** `incomplete` means that nothing failed, but that something could not be checked. */
  readonly outcome: 'passed' | 'incomplete' | 'failed';
  readonly headline: string;
  /** How many games passed, failed and were skipped. */
  readonly counts: string;
}

/** Counts a report's entries one at a time, so that a report too long for memory still gets its conclusion. */
export class AuditCounter {
  #games = 0;
  #leagues = 0;
  #failed = 0;
  #findings = 0;
  #skipped = 0;
  #rows = false;
  #unchecked: string | undefined;

  add(entry: GameAudit | Skipped): void {
    if (isSkipped(entry)) {
      this.#skipped += 1;
      return;
    }
    this.#games += 1;
    if (entry.kind === 'league') this.#leagues += 1;
    this.#failed += Math.sign(entry.findings.length);
    this.#findings += entry.findings.length;
    this.#rows ||= entry.line !== undefined;
    if (entry.unverifiedKeys) this.#unchecked = "the receipt's signer is not verified";
    if (entry.unverifiedPredecessor) this.#unchecked ??= 'an earlier game of its series is not here';
  }

  get conclusion(): Conclusion {
    const games = this.#games;
    const leagues = this.#leagues;
    const failed = this.#failed;
    const skipped = this.#skipped > 0 ? ` ${count(this.#skipped, 'row')} skipped.` : '';
    if (games === 0) {
      return {
        outcome: 'incomplete',
        headline: 'Nothing was checked',
        counts: `There was no game to check.${skipped}`,
      };
    }
    const all =
      leagues > 0 ? `${count(games - leagues, 'game')} and ${count(leagues, 'league')}` : count(games, 'game');
    const counts = `${all} checked: ${games - failed} passed, ${failed} with findings.${skipped}`;
    const alone = games === 1 && !this.#rows;
    if (failed > 0) {
      const headline =
        alone || leagues > 0
          ? `The audit has ${count(this.#findings, 'finding')}`
          : `${failed} of ${all} failed the audit`;
      return { outcome: 'failed', headline, counts };
    }
    if (skipped) {
      return { outcome: 'incomplete', headline: `${count(this.#skipped, 'row')} could not be checked`, counts };
    }
    const every = leagues > 0 ? 'Everything' : alone ? 'This game' : this.#rows ? 'Every score' : 'Every game';
    if (!this.#unchecked) return { outcome: 'passed', headline: `${every} checks out`, counts };
    return { outcome: 'incomplete', headline: `${every} checks out, but ${this.#unchecked}`, counts };
  }
}

export function conclusionOf({ games, skipped }: Omit<AuditReport, 'ok'>): Conclusion {
  const counter = new AuditCounter();
  for (const entry of [...games, ...skipped]) counter.add(entry);
  return counter.conclusion;
}

/** What one history among many is called. */
export function titleOf({ game, kind, table }: GameAudit): string {
  return kind === 'league' ? `League ${table?.name ?? game}` : `Game ${game}`;
}

/** A report's `ok`, and whether the terminal exits with 0. */
export function isOk({ outcome }: Conclusion): boolean {
  return outcome !== 'failed';
}

// The audit of a game that is made of games. Its members are audited as any others, and none may be missing.
import type { Rulebook } from '../commands/rulebook.js';
import { messageOf } from '../errors/scorebook-error.js';
import type { ReceiptClaims } from './receipt-claims.js';
import type { Finding, GameAudit } from './report.js';
import type { RulesCheck } from './rules.js';

/** The store or the file that is being audited. */
export interface MemberSource {
  readonly receiptClaims: ReceiptClaims;
  /** Audits these games and their series, but for any that are `audited`. A file has no more to give. */
  readonly auditMembers?: (members: readonly string[], audited: ReadonlySet<string>) => AsyncIterable<GameAudit>;
}

interface Whole {
  readonly game: string;
  readonly members: readonly string[];
  /** A store that signed a game with its members vouches for those that it has gained since. */
  readonly isVouchedFor: boolean;
}

const mostNamed = 20;

/** The members of a game as the rules give it, or why they are not known. */
export function namedMembers(rules: RulesCheck<Rulebook> | undefined): { members: string[]; findings: Finding[] } {
  try {
    const members = rules?.events.length ? rules.rulebook.members?.(rules.state) : undefined;
    return { members: members ?? [], findings: [] };
  } catch (error) {
    return { members: [], findings: [{ check: 'rules', message: messageOf(error), explanations: [] }] };
  }
}

/** Passes audits on. It then adds those of the members that were not among them, and a failed one for each that is missing. */
export async function* withMembers(audits: AsyncIterable<GameAudit>, source: MemberSource): AsyncIterable<GameAudit> {
  const audited = new Set<string>();
  const wholes: Whole[] = [];
  function note({ game = '', members }: GameAudit, isVouchedFor: boolean): void {
    audited.add(game);
    if (!members) return;
    const isStoresOwn = source.receiptClaims.get(game)?.some(({ signer, isJoint }) => isJoint && signer === 'store');
    wholes.push({ game, members, isVouchedFor: isVouchedFor || isStoresOwn === true });
  }

  for await (const audit of audits) {
    note(audit, false);
    yield audit;
  }
  // The list grows when a member has members of its own.
  for (const { game, members, isVouchedFor } of wholes) {
    for await (const audit of source.auditMembers?.(members, audited) ?? []) {
      note(audit, isVouchedFor);
      const events = isVouchedFor ? audit.coverage?.events : undefined;
      yield events === undefined ? audit : { ...audit, coverage: { events, vouched: events } };
    }
    // One that a receipt covers is reported as missing from that receipt.
    const missing = members.filter(member => !audited.has(member) && !source.receiptClaims.has(member));
    for (const [index, member] of missing.slice(0, mostNamed).entries()) {
      audited.add(member);
      yield missingMember(member, game, index === mostNamed - 1 ? missing.length - mostNamed : 0);
    }
  }
}

export function describeMissing(member: string, whole: string): string {
  return `Game ${member} is a member of game ${whole}, but is missing.`;
}

function missingMember(game: string, whole: string, more: number): GameAudit {
  const message = describeMissing(game, whole) + (more > 0 ? ` So are ${more} more.` : '');
  const findings = [{ check: 'integrity', message, explanations: [] }] as const;
  return { game, checks: { integrity: 'failed' }, scores: {}, findings, ledger: [], corrections: [], warnings: [] };
}

import type { GameAudit } from '../../audit/report.js';
import type { Input } from '../../io/source.js';
import { parseHistories, type FiledHistory } from '../../history/file.js';
import { Lazy } from '../../concurrency/lazy.js';
import { yielding } from '../../runtime/yielding.js';

/**
 * Fails a history that contradicts another version of itself in the file, from the second version on. An earlier
 * export of a game contradicts no later one. A file that holds each game once is never read for this.
 */
export function forksIn(input: Input): (audit: GameAudit) => Promise<GameAudit> {
  const seen = new Set<string | undefined>();
  const forked = new Lazy(() => forkedGames(input));
  return async audit => {
    const again = seen.has(audit.game);
    seen.add(audit.game);
    if (!again || !(await forked.get()).has(audit.game ?? '')) return audit;
    const message = 'The file holds this history more than once, in versions that contradict each other.';
    const findings = [...audit.findings, { check: 'integrity', message, explanations: [] } as const];
    return { ...audit, checks: { ...audit.checks, integrity: 'failed' }, findings };
  };
}

/** A line's hash stands for all before it, so versions agree if they do where each of them ends. */
async function forkedGames(input: Input): Promise<Set<string>> {
  const ends = new Map<string, Map<number, string | undefined>>();
  for await (const history of yielding(parseHistories(input))) {
    const last = history.lines.length - 1;
    ends.set(
      history.game,
      (ends.get(history.game) ?? new Map<number, string | undefined>()).set(last, hashAt(history, last)),
    );
  }
  const forked = new Set<string>();
  for await (const history of yielding(parseHistories(input))) {
    for (const [revision, hash] of ends.get(history.game) ?? []) {
      if (revision < history.lines.length && hashAt(history, revision) !== hash) forked.add(history.game);
    }
  }
  return forked;
}

function hashAt({ lines }: FiledHistory, revision: number): string | undefined {
  return (JSON.parse(lines[revision] ?? '{}') as { readonly hash?: string }).hash;
}

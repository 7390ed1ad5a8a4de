import { useState } from 'preact/hooks';
import type { AuditOptions } from '../../operations/proof/auditing.js';
import type { AuditReport } from '../../audit/report.js';
import { useLatest } from '../ui/use-latest.js';

/** What the form beside an audit asks. The claims are about one game. */
export interface Question extends Pick<AuditOptions, 'claims' | 'key'> {
  readonly receipt?: string | undefined;
  readonly game?: string | undefined;
}

export interface Auditing {
  /** The latest report. While `checking`, or after an `error`, it answers an earlier question. */
  readonly report: AuditReport | undefined;
  readonly at: string;
  readonly asked: Question;
  readonly ask: (question: Question) => void;
  readonly checking: boolean;
  readonly error: unknown;
}

/** Audits again for each question, and whenever one of the `inputs` changes. */
export function useAudit(run: (question: Question) => Promise<AuditReport>, inputs: readonly unknown[]): Auditing {
  const [asked, ask] = useState<Question>({});
  const { value, error } = useLatest(
    async () => ({ report: await run(asked), asked, at: new Date().toISOString() }),
    [asked, ...inputs],
  );
  const checking = value?.asked !== asked && error === undefined;
  return { report: value?.report, at: value?.at ?? '', asked, ask, checking, error };
}

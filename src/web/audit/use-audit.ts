import { useState } from 'preact/hooks';
import { Observable } from 'rxjs';
import type { AuditOptions } from '../../services/proof/auditing.js';
import type { AuditReport } from '../../audit/report.js';
import type { Watching } from '../checker/in-worker.js';
import { useLatest } from '../ui/use-latest.js';

/** What the form beside an audit asks. The claims are about one game. */
export interface Question extends Pick<AuditOptions, 'claims' | 'key'> {
  readonly receipt?: string | undefined;
  readonly game?: string | undefined;
}

export interface Audited extends AuditReport {
  readonly trustedKey: string | undefined;
  /** What was audited of a stored game. */
  readonly evidence?: Blob | undefined;
}

export interface Auditing {
  /** The latest report. While `checking`, or after an `error`, it answers an earlier question. */
  readonly report: Audited | undefined;
  readonly at: string;
  readonly asked: Question;
  readonly ask: (question: Question) => void;
  readonly checking: boolean;
  /** The share of the events that has been checked, from 0 to 1. */
  readonly progress: number;
  readonly error: unknown;
}

/** Audits again for each question, and whenever one of the `inputs` changes. An audit that is overtaken is stopped. */
export function useAudit(
  run: (question: Question, watching: Watching) => Promise<Audited>,
  inputs: readonly unknown[],
): Auditing {
  const [asked, ask] = useState<Question>({});
  const [progress, onProgress] = useState(0);
  const { value, error } = useLatest(
    () =>
      new Observable<{ report: Audited; asked: Question; at: string }>(subscriber => {
        const stopping = new AbortController();
        onProgress(0);
        run(asked, { onProgress, signal: stopping.signal }).then(
          report => subscriber.next({ report, asked, at: new Date().toISOString() }),
          (failure: unknown) => subscriber.error(failure),
        );
        return () => stopping.abort();
      }),
    [asked, ...inputs],
  );
  const checking = value?.asked !== asked && error === undefined;
  return { report: value?.report, at: value?.at ?? '', asked, ask, checking, progress, error };
}

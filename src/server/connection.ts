import { fromEvent, lastValueFrom, takeUntil, tap, type Observable } from 'rxjs';

/** Events and views wait for the reader. Answers cannot, so a client that sends and never reads is cut off here. */
export const mostUnsentBytes = 2 * 1024 * 1024;

/** One reader's server-sent stream or socket. */
export interface Connection {
  /** Calls back once the system has taken the bytes, which it does not while the reader is stalled. */
  readonly write: (bytes: Buffer, taken: () => void) => void;
  readonly closed: AbortSignal;
}

/** Resolves once the system has taken the text, or the connection has closed. */
export function send({ write, closed }: Connection, text: string | Buffer): Promise<void> {
  return new Promise(resolve => {
    const settle = (): void => {
      closed.removeEventListener('abort', settle);
      resolve();
    };
    if (closed.aborted) return resolve();
    closed.addEventListener('abort', settle);
    write(typeof text === 'string' ? Buffer.from(text) : text, settle);
  });
}

/**
 * Sends each answer until the connection closes. A reader has one message under way at most, and a slow one skips to
 * the newest. This is `throttle`, without the Observable that it would make for each of thousands of writes a second.
 */
export async function sendNewest<Answer>(
  answers: Observable<Answer>,
  serialise: (answer: Answer) => Buffer,
  { write, closed }: Connection,
): Promise<void> {
  if (closed.aborted) return;
  // Asking the signal itself costs a good part of a write.
  let [isBusy, isClosed] = [false, false];
  closed.addEventListener('abort', () => (isClosed = true));
  let waiting: Answer | undefined;
  const sendWaiting = (): void => {
    const answer = isClosed ? undefined : waiting;
    waiting = undefined;
    isBusy = answer !== undefined;
    if (answer !== undefined) write(serialise(answer), sendWaiting);
  };
  const sent = answers.pipe(
    tap(answer => {
      waiting = answer;
      if (!isBusy) sendWaiting();
    }),
    takeUntil(fromEvent(closed, 'abort')),
  );
  await lastValueFrom(sent, { defaultValue: undefined });
}

/** Turns a message into bytes once for all the readers who are sent it in turn. */
export function sharingBytes<Subject, Rest extends unknown[]>(
  serialise: (subject: Subject, ...rest: Rest) => string,
): (subject: Subject, ...rest: Rest) => Buffer {
  let last: { readonly subject: Subject; readonly bytes: Buffer } | undefined;
  return (subject, ...rest) => {
    if (!last || last.subject !== subject) last = { subject, bytes: Buffer.from(serialise(subject, ...rest)) };
    return last.bytes;
  };
}

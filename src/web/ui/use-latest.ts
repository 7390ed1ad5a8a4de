import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { defer, repeat, catchError, EMPTY, map, of, type BehaviorSubject, type ObservableInput } from 'rxjs';
import { startsAfresh } from './went-back.js';

interface Latest<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

/**
 * The newest value of an Observable or a promise, which starts afresh when the `inputs` change, and again every
 * `repeatMs` if that is given. The value before stays until the next has come, so that nothing flickers.
 */
export function useLatest<Value>(
  source: () => ObservableInput<Value>,
  inputs: readonly unknown[],
  repeatMs?: number,
): Latest<Value> {
  const [latest, setLatest] = useState<Latest<Value>>({});
  useEffect(() => {
    const once = defer(source).pipe(
      map((value): Latest<Value> => ({ value })),
      catchError((error: unknown) => (startsAfresh(error) ? EMPTY : of({ error }))),
    );
    const subscription = (repeatMs === undefined ? once : once.pipe(repeat({ delay: repeatMs }))).subscribe(next =>
      setLatest(before => ('error' in next ? { ...before, ...next } : next)),
    );
    return () => subscription.unsubscribe();
  }, inputs);
  return latest;
}

export function useCurrent<Value>(subject: BehaviorSubject<Value>): Value {
  const [, setSeen] = useState(subject.value);
  useLayoutEffect(() => {
    const subscription = subject.subscribe(setSeen);
    return () => subscription.unsubscribe();
  }, [subject]);
  return subject.value;
}

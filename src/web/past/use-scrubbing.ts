import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { asyncScheduler, Subject, throttleTime } from 'rxjs';
import { amendAddress, here, pushAddress } from '../browser/navigation.js';
import { pathAsOf } from './as-of.js';

/** The least time between two changes of the address, each of which asks the server. Browsers limit them too. */
const pauseMs = 300;

type Time = string | undefined;

/**
 * The time under the reader's finger, which the address follows. To leave the present, or return to it, is a step in
 * the browser's history, and a move within the past is not.
 */
export function useScrubbing(asOf: Time): readonly [wanted: Time, want: (time: Time) => void] {
  const [wanted, setWanted] = useState(asOf);
  const [wishes] = useState(() => new Subject<Time>());
  const [interruptions, setInterruptions] = useState(0);
  const written = useRef(asOf);

  useLayoutEffect(() => {
    const subscription = wishes.pipe(throttleTime(pauseMs, asyncScheduler, { trailing: true })).subscribe(time => {
      if (time === written.current) return;
      const isWithinPast = time !== undefined && here().searchParams.has('asOf');
      written.current = time;
      (isWithinPast ? amendAddress : pushAddress)(pathAsOf(time));
    });
    return () => subscription.unsubscribe();
  }, [interruptions]);

  // Back, Forward and links change the address too, and then a wish that still waits is dropped.
  useLayoutEffect(() => {
    if (asOf === written.current) return;
    written.current = asOf;
    setWanted(asOf);
    setInterruptions(interruptions + 1);
  }, [asOf]);

  const want = (time: Time): void => {
    setWanted(time);
    wishes.next(time);
  };
  return [wanted, want];
}

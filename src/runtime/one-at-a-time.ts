import { defer, finalize, mergeMap, Subject, throttle, type Observable, type OperatorFunction } from 'rxjs';

/** Like `exhaustMap`, but triggers that come during a run are not lost: together they cause one more. */
export function oneAtATime<Result>(run: () => Observable<Result>): OperatorFunction<unknown, Result> {
  return triggers =>
    defer(() => {
      const finished = new Subject<void>();
      return triggers.pipe(
        throttle(() => finished, { leading: true, trailing: true }),
        mergeMap(() => run().pipe(finalize(() => finished.next()))),
      );
    });
}

import { useEffect, useState } from 'preact/hooks';
import { Subject } from 'rxjs';
import { isTransient } from '../../client/retry.js';

/** Tells that the server answers again, which outdates any message that says otherwise. */
export const reconnections = new Subject<void>();

interface Action {
  readonly run: (work: () => unknown) => void;
  /** Forgets the latest failure. */
  readonly clear: () => void;
  readonly busy: boolean;
  /** Why the latest run failed. */
  readonly error: unknown;
}

/** Something that a person sets off, and that takes a while or may be refused. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run' | 'clear'>>({ busy: false, error: undefined });
  useEffect(() => {
    if (!isTransient(state.error)) return undefined;
    const subscription = reconnections.subscribe(() => setState({ busy: false, error: undefined }));
    return () => subscription.unsubscribe();
  }, [state.error]);
  const run = (work: () => unknown): void => {
    setState({ busy: true, error: undefined });
    Promise.resolve()
      .then(work)
      .then(
        () => setState({ busy: false, error: undefined }),
        (error: unknown) => setState({ busy: false, error }),
      );
  };
  const clear = (): void => setState(now => (now.error === undefined ? now : { ...now, error: undefined }));
  return { ...state, run, clear };
}

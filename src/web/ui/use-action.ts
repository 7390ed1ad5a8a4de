import { useState } from 'preact/hooks';

interface Action {
  readonly run: (work: () => unknown) => void;
  readonly busy: boolean;
  /** Why the latest run failed. */
  readonly error: unknown;
}

/** Something that a person sets off, and that takes a while or may be refused. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: undefined });
  const run = (work: () => unknown): void => {
    setState({ busy: true, error: undefined });
    Promise.resolve()
      .then(work)
      .then(
        () => setState({ busy: false, error: undefined }),
        (error: unknown) => setState({ busy: false, error }),
      );
  };
  return { ...state, run };
}

import { readFileSync } from 'node:fs';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  /** What the global setups hand to the tests. Each is there only if it was started. */
  interface ProvidedContext {
    chromiumEndpoint?: string;
    postgresPort?: number;
  }
}

/** Whether any test file of this run calls the function, so that a setup can skip what no test will use. */
export const isCalledInRun = ({ vitest }: TestProject, name: string) =>
  vitest.config.watch || vitest.state.getPaths().some(path => readFileSync(path, 'utf8').includes(`${name}(`));

import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const unit = 'test/{audit,commands,domain,formats,history,packed,projections}/**/*.test.ts';
const browser = 'test/web/**/*.test.ts';
const reference = 'test/reference/**/*.test.ts';
const packaged = 'test/package/**/*.test.ts';

function project(name: string, include: string, settings = {}): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [include],
      testTimeout: 60_000 * Number(process.env.SCOREBOOK_TEST_EFFORT ?? 1),
      hookTimeout: 120_000,
      setupFiles: ['test/setup.ts'],
      // A worker loads the application once for all its files. So a test must undo what it does to a module or a
      // global, and cannot use `vi.mock`.
      isolate: false,
      restoreMocks: true,
      unstubEnvs: true,
      unstubGlobals: true,
      ...settings,
    },
  };
}

export default defineConfig({
  test: {
    // Many tests wait for a timeout or another process, and the extra workers keep the cores busy meanwhile.
    maxWorkers: availableParallelism() + 2,
    projects: [
      project('unit', unit),
      project('integration', '{test,examples}/**/*.test.ts', {
        exclude: [unit, browser, reference, packaged],
        globalSetup: 'test/store/shared-postgres.ts',
      }),
      project('browser', browser, { globalSetup: 'test/web/shared-chromium.ts' }),
      project('reference', reference),
      project('package', packaged),
    ],
  },
});

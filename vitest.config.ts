import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const unit = 'test/{audit,commands,domain,formats,history,packed,projections}/**/*.test.ts';
const browser = 'test/{web/**/*,feeds/network}.test.ts';
const reference = 'test/reference/**/*.test.ts';
const packaged = 'test/package/**/*.test.ts';

// Most code in a test runs too briefly to repay the optimising compiler. The flag is Node 20's alone.
const execArgv = process.version.startsWith('v20.') ? ['--interrupt-budget=1000000'] : [];

function project(name: string, include: string, settings = {}): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [include],
      // Only a hung test should reach this, however busy the machine.
      testTimeout: 180_000 * Number(process.env.SCOREBOOK_TEST_EFFORT ?? 1),
      hookTimeout: 180_000,
      setupFiles: ['test/setup.ts'],
      // A worker loads the application once for all its files. So a test must undo what it does to a module or a
      // global, and cannot use `vi.mock`.
      isolate: false,
      execArgv,
      // Each project would otherwise transform the whole of src for itself, in every run.
      experimental: { fsModuleCache: true },
      restoreMocks: true,
      unstubEnvs: true,
      unstubGlobals: true,
      ...settings,
    },
  };
}

/** These files start many processes. They are short to read, so with no past run to go by they would come last. */
const longRunning = /\/test\/(docs\.|e2e\/|workers\/|web\/(firefox|webkit))/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (longRunning.test(moduleId) ? 0 : 1);
    // A worker serves one project, so each project's files stay together.
    return (await super.sort(files)).toSorted(
      (a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b),
    );
  }
}

export default defineConfig({
  test: {
    // Many tests wait for a timeout or another process, and the extra worker keeps the cores busy meanwhile.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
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

import { defineConfig } from 'vitest/config';

const shared = {
  testTimeout: 60_000 * Number(process.env.SCOREBOOK_TEST_EFFORT ?? 1),
  hookTimeout: 120_000,
  setupFiles: ['test/seed.ts'],
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/{reference,package}/**'] } },
      { test: { ...shared, name: 'reference', include: ['test/reference/**/*.test.ts'] } },
      { test: { ...shared, name: 'package', include: ['test/package/**/*.test.ts'] } },
    ],
  },
});

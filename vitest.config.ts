import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,apps,test}/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

/** Checks that install packages, and so need a registry and minutes. `npm test` leaves them out. */
export default defineConfig({
  test: {
    ...base.test,
    include: ['**/*.check.ts'],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 20270104, numRuns: 200 });

// No test may read or change the lists of the person who runs it.
const home = mkdtempSync(join(tmpdir(), 'phishsieve-test-'));
process.env.PHISHSIEVE_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));

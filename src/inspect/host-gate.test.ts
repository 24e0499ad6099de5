import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHostGate, inTurn } from './host-gate.js';

test('keeps to the limit and the order on each host, and loses no turn to a caller that gives up', async () => {
  const job = fc.record({ host: fc.constantFrom('a', 'b'), ticks: fc.nat(3), givesUp: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 3 }), fc.array(job, { maxLength: 20 }), async (limit, jobs) => {
      const gate = createHostGate(limit);
      const running = { a: 0, b: 0 };
      const last = { a: -1, b: -1 };
      const outcomes = jobs.map(({ host, ticks, givesUp }, index) => {
        const controller = new AbortController();
        if (givesUp) setImmediate(() => controller.abort('gave up'));
        return inTurn(gate, host, controller.signal, async () => {
          expect(++running[host]).toBeLessThanOrEqual(limit);
          expect(index).toBeGreaterThan(last[host]);
          last[host] = index;
          for (let count = 0; count < ticks; count++) await tick();
          running[host]--;
        }).catch((error) => expect(error).toBe('gave up'));
      });
      await Promise.all(outcomes);
      const turns = await Promise.all(Array.from({ length: limit }, () => gate('a', AbortSignal.timeout(5000))));
      expect(turns).toHaveLength(limit);
    }),
  );
});

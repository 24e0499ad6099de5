import { expect, it } from 'vitest';
import { afterArrival, afterUse, wayBack } from './trail.js';

const stop = (scope, historyLength = undefined) => ({ url: `https://${scope}/`, scope, historyLength });

it('takes one step in the history only when the warning is the one entry after the page', () => {
  const trail = [stop('a.example', 3)];
  expect(wayBack(trail, [], 4)).toEqual({ url: 'https://a.example/', isPrevious: true });
  expect(wayBack(trail, [], 5).isPrevious).toBe(false);
  expect(wayBack(afterArrival(trail, 'https://bad.example/'), [], 4).isPrevious).toBe(false);
  expect(wayBack([stop('a.example', 49)], [], 50).isPrevious).toBe(false);
});

it('passes over the bad site, however many of its pages were used', () => {
  let trail = [stop('a.example')];
  for (let at = 0; at < 30; at++) trail = afterUse(trail, { url: `https://bad.example/${at}`, scope: 'bad.example' });
  expect(wayBack(trail, ['bad.example'], 32)).toEqual({ url: 'https://a.example/', isPrevious: false });
  expect(wayBack(trail, ['bad.example', 'a.example'], 32)).toBeNull();
});

it('forgets what lay beyond a page that the tab has come back to', () => {
  expect(afterArrival([stop('a.example'), stop('b.example')], 'https://a.example/')).toEqual([stop('a.example')]);
});

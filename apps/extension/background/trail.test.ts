import { expect, it } from 'vitest';
import { afterArrival, afterUse, wayBack } from './trail.js';

const stop = (scope, position = undefined) => ({ url: `https://${scope}/`, scope, position });

it('counts the steps through the history only while nothing but new entries followed the page', () => {
  const trail = [stop('a.example', 3)];
  const arrivedAt = (position) => afterArrival(trail, { url: 'https://bad.example/', position });
  expect(wayBack(trail, [], 4)).toEqual({ url: 'https://a.example/', steps: 1 });
  expect(wayBack(arrivedAt(4), [], 9).steps).toBe(6);
  // The bad page took the page's own entry, was reached through the history, or filled the history up.
  for (const way of [wayBack(arrivedAt(3), [], 4), wayBack(arrivedAt(undefined), [], 4), wayBack(trail, [], 50)]) {
    expect(way).toEqual({ url: 'https://a.example/' });
  }
});

it('passes over the bad site, however many of its pages were used', () => {
  let trail = [stop('a.example')];
  for (let at = 0; at < 30; at++) trail = afterUse(trail, { url: `https://bad.example/${at}`, scope: 'bad.example' });
  expect(wayBack(trail, ['bad.example'], 32)).toEqual({ url: 'https://a.example/' });
  expect(wayBack(trail, ['bad.example', 'a.example'], 32)).toBeNull();
});

it('forgets what lay beyond a page that the tab has come back to', () => {
  expect(afterArrival([stop('a.example'), stop('b.example')], { url: 'https://a.example/' })).toEqual([
    stop('a.example'),
  ]);
});

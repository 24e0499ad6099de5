import { expect, it } from 'vitest';
import { scopeOf } from './scope.js';

it.each([
  ['https://login.bad.example/a?b=c', 'bad.example'],
  ['https://a.shop.pages.dev/x', 'shop.pages.dev'],
  ['https://shop.weebly.com/x', 'shop.weebly.com'],
  ['https://storage.googleapis.com/bucket/a.html', 'storage.googleapis.com/bucket'],
  ['https://docs.google.com/forms/d/e/abc/viewform', 'docs.google.com/forms/d/e/abc/viewform'],
  ['https://bit.ly/3xK9aQz', 'bit.ly/3xK9aQz'],
  ['https://www.facebook.com/some.page', 'www.facebook.com/some.page'],
  ['http://203.0.113.7:8080/a', '203.0.113.7'],
])('an exception for %s covers %s', (url, scope) => {
  expect(scopeOf(url)).toBe(scope);
});

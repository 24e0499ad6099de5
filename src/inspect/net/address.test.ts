import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseWhoisServer } from '../registration/whois.js';
import { addressKind, addressRule, isBadPort } from './address.js';

const hostOf = (spelling) => new URL(`http://${spelling}/`).hostname.replace(/^\[|\]$/g, '');

test.each([
  [
    'loopback',
    '127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 １２７。０。０。１ %31%32%37.0.0.1 127.0.0.1. [::1] [::ffff:127.9.9.9]',
  ],
  ['private', '10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.1 [fc00::1] [::ffff:a00:1] [64:ff9b::10.0.0.1]'],
  ['link-local', '169.254.169.254 0xa9fea9fe [fe80::1] [::ffff:169.254.169.254] [64:ff9b::a9fe:a9fe]'],
  ['cloud-metadata', '100.100.100.200 168.63.129.16 [fd00:ec2:0::254] [::ffff:168.63.129.16]'],
  ['reserved', '0 0.1.2.3 192.0.0.192 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 [::] [::127.0.0.1]'],
  [
    'reserved',
    '[2002:7f00:1::] [2001::1] [2001:db8::1] [fec0::1] [ff02::1] [::ffff:0:7f00:1] [64:ff9b:1::1] [4000::1]',
  ],
  ['public', '1.1.1.1 172.15.255.255 172.32.0.0 100.128.0.0 [2606:4700::1111] [::ffff:1.1.1.1] [64:ff9b::1.1.1.1]'],
])('%s: %s', (kind, spellings) => {
  for (const spelling of spellings.split(' ')) {
    expect([spelling, addressKind(hostOf(spelling))]).toEqual([spelling, kind]);
    expect(addressRule()(hostOf(spelling))).toBe(kind === 'public');
    expect(addressRule(true)(hostOf(spelling))).toBe(['public', 'loopback', 'private'].includes(kind));
  }
});

test('an IPv4 address inside an IPv6 one is never more welcome than on its own', () => {
  const isAllowed = addressRule();
  fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::', '::ffff:0:', '::'), (address, prefix) => {
      if (!isAllowed(address)) expect(isAllowed(hostOf(`[${prefix}${address}]`))).toBe(false);
    }),
  );
});

test('a list allows its own ranges and no other private address', () => {
  const isAllowed = addressRule(['10.1.0.0/16', 'fd12::/16', '198.18.0.7']);
  expect(['10.1.2.3', '::ffff:10.1.2.3', 'fd12::9', '198.18.0.7', '1.1.1.1'].every(isAllowed)).toBe(true);
  expect(['10.2.0.1', '127.0.0.1', 'fd13::9', '198.18.0.8', 'no address', ''].some(isAllowed)).toBe(false);
  expect(() => addressRule(['intranet'])).toThrow('"intranet" is not an IP address or a range');
});

test("other protocols' ports are refused, also in a WHOIS referral", () => {
  expect([25, 6667, 80, 443, 8080].map(isBadPort)).toEqual([true, true, false, false, false]);
  expect(parseWhoisServer('WHOIS.nic.test')).toEqual({ hostname: 'whois.nic.test', port: 43 });
  expect(parseWhoisServer('0x7f.1:4343')).toEqual({ hostname: '127.0.0.1', port: 4343 });
  expect(['a.test:25', 'a.test:99999', 'a.test/x', 'a b', ''].map(parseWhoisServer)).toEqual(Array(5).fill(null));
});

import { expect, it } from 'vitest';
import { parseLink } from '../url/link.js';
import { customBrand, KNOWN_BRANDS } from './brand.js';
import { BrandFinder } from './lookalike.js';

const finder = new BrandFinder(['examplebank.com', 'https://www.münchen-kasse.de/'].map(customBrand));
const find = (input) => finder.find(parseLink(input));

it.each([
  ['paypa1-login.example', 'paypal.com', 'disguised', 'name'],
  ['rnicrosoft.example', 'microsoft.com', 'disguised', 'name'],
  ['xn--pypal-4ve.com', 'paypal.com', 'disguised', 'name'],
  ['аррӏе.com', 'apple.com', 'disguised', 'name'],
  ['nétflix.example', 'netflix.com', 'disguised', 'name'],
  ['papyal.example', 'paypal.com', 'typo', 'name'],
  ['metamsk-help.example', 'metamask.io', 'typo', 'name'],
  ['coinnbase.example', 'coinbase.com', 'typo', 'name'],
  ['paypal.top', 'paypal.com', 'same-name', 'name'],
  ['mypaypalshop.example', 'paypal.com', 'inside-word', 'name'],
  ['dhl-parcel.pages.dev', 'dhl.com', 'word', 'name'],
  ['netflix.billing.example', 'netflix.com', 'word', 'subdomain'],
  ['paypal.com.account.example', 'paypal.com', 'false-address', 'subdomain'],
  ['examp1ebank.co.uk', 'examplebank.com', 'disguised', 'name'],
  ['example-bank-help.example', 'examplebank.com', 'word', 'name'],
  ['munchenkasse.example', 'xn--mnchen-kasse-dlb.de', 'disguised', 'name'],
])('sees that %s borrows %s', (input, domain, kind, place) => {
  const { inHost } = find(input);
  expect({ domain: inHost.brand.domains[0], kind: inHost.kind, place: inHost.place }).toEqual({ domain, kind, place });
});

it('finds a brand in a path', () => {
  expect(find('shop.example/wp/PayPal/signin').inPath.brand.domains[0]).toBe('paypal.com');
});

it.each([
  'badger.com',
  'www.bücher.de',
  'cusps.example',
  'matter.example',
  'happiest.example',
  'mailcloud.example',
  'finance.example',
  'login.examplebank.com',
])('sees no brand in %s', (input) => {
  expect(find(input).inHost).toBeNull();
});

it("knows each brand's real sites, and never a platform's tenants, as the brand's own", () => {
  const domains = KNOWN_BRANDS.flatMap((brand) => brand.domains);
  expect(domains.filter((domain) => !find(`https://www.${domain}/login`).own)).toEqual([]);
  expect(find('https://sites.google.com/view/a').own).toBeNull();
  expect(find('https://a.s3.amazonaws.com/').own).toBeNull();
});

it('refuses a brand that is no domain', () => {
  expect(() => customBrand('My Bank')).toThrow(/A brand is a domain/);
});

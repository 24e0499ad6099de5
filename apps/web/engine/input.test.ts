import { expect, it } from 'vitest';
import { testDetector } from '../../../test/support/scan-samples.js';
import { batchesOf } from './input.js';

const detector = await testDetector();

async function hostsIn(text) {
  const hosts = [];
  for await (const { links } of batchesOf(detector, { text }, () => {}, undefined))
    hosts.push(...links.map((link) => link.host));
  return hosts;
}

it.each([
  [
    'a list with blank lines and any line ends',
    ' a.example \r\n\r\nhxxps://b[.]example\r192.0.2.1',
    ['a.example', 'b.example', '192.0.2.1'],
  ],
  ['a line that is no link, in a list', 'a.example\nhello', ['a.example', null]],
  ['links with commas between them', 'https://a.example,https://b.example,', ['a.example', 'b.example']],
  ['a link before a comma', 'https://a.example,', ['a.example']],
  ['a quote that hides the host', 'https://a.example"x.com"@bad.example/', ['bad.example']],
  ['Markdown', '[a.example](https://bad.example/)', ['bad.example']],
  ['a table', 'id,url\n1,https://a.example/\n', ['a.example']],
  ['prose', 'Hello,\npay at https://a.example/x.\nThanks', ['a.example']],
  [
    'mail after a blank line',
    '\nFrom: a@b.example\nSubject: Hi\nContent-Transfer-Encoding: quoted-printable\n\nhttps://a.exa=\nmple/',
    ['a.example'],
  ],
])('reads %s', async (_name, text, hosts) => expect(await hostsIn(text)).toEqual(hosts));

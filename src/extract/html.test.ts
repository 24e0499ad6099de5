import { describe, expect, it } from 'vitest';
import { readHtml } from './html.js';

const found = (html) => readHtml(html).links.map(({ source, input }) => `${source} ${input}`);

describe('links in HTML', () => {
  it('leaves out what nobody clicks', () => {
    const html = `<!DOCTYPE html PUBLIC "-//W3C//DTD" "http://www.w3.org/TR/x.dtd"><html xmlns="http://www.w3.org/1999/xhtml">
      <link rel=stylesheet href="https://a.example/a.css"><style>p { background: url(https://a.example/b.png) }</style>
      <script src="https://a.example/a.js">fetch('https://a.example/api')</script><img src="https://a.example/c.png">
      <!-- <a href="https://a.example/old">x</a> --><a href="#top">up</a><a href="mailto:a@b.example">a@b.example</a>
      <a href="about.html">a</a><a href="/x">b</a><a href="javascript:void(0)">c</a><a href="tel:123">d</a>`;
    expect(found(html)).toEqual([]);
  });

  it.each([
    ['<a href=http://bad.example>http://good.example</a>', 'anchor http://bad.example'],
    ['<A HREF=" h&#116;tps://bad.example/?a&amp;b " href="https://good.example">', 'anchor https://bad.example/?a&b'],
    ['<a href="ht\ntps://bad.example/">', 'anchor ht\ntps://bad.example/'],
    ['<a href="bad.example">x</a>', 'anchor bad.example'],
    ['<a href="//bad.example/a">x</a>', 'anchor https://bad.example/a'],
    ['<a href="../a">x</a><base href="https://bad.example/b/c/">', 'anchor https://bad.example/b/a'],
    ['<a href="javascript:go()">x</a>', 'anchor javascript:go()'],
    ['<a href="#">https://bad.example/a</a>', 'text https://bad.example/a'],
    ['<map><area href="https://bad.example/"></map>', 'anchor https://bad.example/'],
    ['<!--[if mso]><v:roundrect href="https://bad.example/"></v:roundrect><![endif]-->', 'anchor https://bad.example/'],
    ['<svg><title/><a xlink:href="https://bad.example/"/></svg>', 'anchor https://bad.example/'],
    ['<form action="https://bad.example/post">', 'form https://bad.example/post'],
    ['<iframe src="https://bad.example/"></iframe>', 'frame https://bad.example/'],
    ['<meta http-equiv=Refresh content="0; URL=\'https://bad.example/\'">', 'redirect https://bad.example/'],
    ['<script>if (a) window.location.href = "https://bad.example/#" + b</script>', 'redirect https://bad.example/#'],
    ['<p>hxxp://bad[.]example/a</p><p>Next</p>', 'text hxxp://bad[.]example/a'],
  ])('reads %j', (html, link) => expect(found(html)).toEqual([link]));

  it('gives the text as it is seen', () => {
    const [link] = readHtml('<a href="bad.example">\n https://go<b></b>o&#8203;d.example </a> more').links;
    expect(link.text).toBe('https://good.example');
  });

  it('gives offsets in the source, across entities, tags and comments', () => {
    const html = `<a href = 'https://a.example/?a&amp;b'>x</a>\n<a href=https://b.example>y</a>
      &lt;&#104;ttps://c.<b>example</b>/?a&amp;b&gt; <!--[if mso]><a href="https://d.example/">z</a><![endif]-->`;
    expect(readHtml(html).links.map(({ start, end, line }) => [line, html.slice(start, end)])).toEqual([
      [1, 'https://a.example/?a&amp;b'],
      [2, 'https://b.example'],
      [3, '&#104;ttps://c.<b>example</b>/?a&amp;b'],
      [3, 'https://d.example/'],
    ]);
  });
});

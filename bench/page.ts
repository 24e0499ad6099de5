/** Judging a page in hand, beside the floor: htmlparser2's tokenizer alone on the same page. */
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { createPageJudge } from '../dist/page/node.js';

const URL = 'https://www.hillsideflorist.com/shop/';
const HEAD =
  '<title>Sign in | Hillside Florist</title><form action="/login"><input name="user"><input type="password"></form>';

const item = (at: number): string =>
  `<li class="card card-${at}"><a href="/flowers/${at}"><img src="https://cdn${at % 9}.example/${at}.jpg" alt="Rose ${at}"></a>
   <p>Cut this morning &amp; brought to your door.</p><script>track({ item: ${at} });</script></li>`;

function pageOf(size: number, piece: (at: number) => string): string {
  const pieces = [HEAD];
  for (let length = HEAD.length; length < size; length += pieces[pieces.length - 1].length)
    pieces.push(piece(pieces.length));
  return pieces.join('');
}

const PAGES: [string, number, (at: number) => string][] = [
  ['2 kB page', 2000, item],
  ['100 kB page', 100_000, item],
  ['1 MB page', 1_000_000, item],
  ['1 MB of nested tags', 1_000_000, () => '<div>'],
  [
    '1 MB of forms, each to another site',
    1_000_000,
    (at) => `<form action=//a${at}.example><input type=password></form>`,
  ],
];

/** CPU time, which other work on the machine does not inflate. */
function milliseconds(job: () => void, runs: number): number {
  for (let run = 0; run < runs; run++) job();
  const start = process.cpuUsage();
  for (let run = 0; run < runs; run++) job();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / runs;
}

const ignore = (): void => {};
const CALLBACKS = 'attribdata attribentity attribend attribname closetag end opentagend opentagname text textentity';
const IDLE = Object.fromEntries(
  CALLBACKS.split(' ').map((name) => [`on${name}`, ignore]),
) as unknown as TokenizerCallbacks;

export async function run(): Promise<void> {
  const judge = await createPageJudge();
  for (const [name, size, piece] of PAGES) {
    const html = pageOf(size, piece);
    const runs = Math.min(300, 10_000_000 / size);
    const floor = milliseconds(() => new Tokenizer({}, IDLE).write(html), runs);
    const time = milliseconds(() => judge.checkPage(URL, html), runs);
    console.log(
      `${`checkPage, ${name}`.padEnd(56)}${time.toFixed(2).padStart(6)} ms  ${(time / floor).toFixed(1)} x tokenizing alone`,
    );
  }
}

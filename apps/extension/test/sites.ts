/** The made-up web that the tests browse. */
import { redirectTo, sendHtml } from '../../../test/support/loopback.js';

export const PHISHING = 'http://paypa1-secure-login.example/verify/account.php';
export const NEWS = 'http://news.example/';
export const SHOP = 'http://www.hillsideflorist.example';

const links = ['about', 'contact', 'privacy', 'terms', 'careers', 'shop', 'roses', 'tulips', 'delivery', 'help']
  .map((name) => `<a href="/${name}">${name}</a>`)
  .join(' ');
const FORM = '<form method="post" action="/session"><input name="user"><input type="password" name="pw"></form>';
const KIT = `<title>PayPal: Log in</title><p>Words of the kit</p>${FORM}`;
const quoted = (text) => JSON.stringify(text).replaceAll('<', '\\u003c');
const onClick = (script) => `<title>Welcome</title><button>Next</button><div></div>
  <script>document.querySelector('button').onclick = () => { ${script} }</script>`;

const PAGES = {
  '/login': () => `<!doctype html><html lang="en"><title>Sign in | Hillside Florist</title>
    <meta name="description" content="Flowers from Hillside Florist"><nav>${links}</nav><h1>Sign in</h1>${FORM}
    <footer>© Hillside Florist. Cut this morning and brought to your door.</footer>`,
  '/kit': () => KIT,
  '/link': (to) => `<title>News</title><a href="${to}">Read on</a><input aria-label="Note">`,
  '/prefetch': (to) =>
    `<script type="speculationrules">{ "prefetch": [{ "urls": ["${to}"] }] }</script><a href="${to}">Read on</a>`,
  '/forward': (to) => `<script>onload = () => setTimeout(() => location.assign(${quoted(to)}), 100)</script>`,
  '/frame': (to) => `<title>Welcome</title><iframe src="${to}"></iframe>`,
  '/hidden': () => `${onClick("document.querySelector('main').hidden = false")}<main hidden>${FORM}</main>`,
  '/written': () => onClick(`document.write(${quoted(KIT)}); document.close()`),
  '/blob': () => onClick(`location = URL.createObjectURL(new Blob([${quoted(KIT)}], { type: 'text/html' }))`),
  '/shadow': () =>
    onClick(`document.title = 'PayPal'; const root = document.querySelector('div').attachShadow({ mode: 'closed' });
      root.innerHTML = ${quoted(FORM)}; root.querySelector('[type=password]').focus()`),
  '/trap': () =>
    onClick(`for (let n = 0; n < 5; n++) history.pushState(null, '', '#' + n);
      addEventListener('beforeunload', (event) => event.preventDefault(), true);
      document.title = 'PayPal'; document.querySelector('div').innerHTML = ${quoted(FORM)}`),
};

/** In hex, so that the detector cannot see the link inside. */
export const leadingTo = (url, to) => `${url}?to=${Buffer.from(to).toString('hex')}`;

/** A page's kind is the last part of its path, on any host. */
export function serveSites(url, response) {
  const to = Buffer.from(url.searchParams.get('to') ?? '', 'hex').toString();
  const kind = url.pathname.slice(url.pathname.lastIndexOf('/'));
  if (kind === '/redirect') redirectTo(response, to);
  else sendHtml(response, PAGES[kind]?.(to) ?? '<title>A page</title><h1>The site itself</h1>');
}

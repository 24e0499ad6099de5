/** Runs in every web page and frame. It holds no model, adds nothing to the page, and never reads what is typed. */
import { ask, HALT, type Place, type Reports } from '../messages.js';
import { isWebUrl } from '../platform.js';
import { listen } from './listen.js';
import { watchPasswordFields } from './password-fields.js';
import { snapshot } from './snapshot.js';

const isTop = window === window.top;

/** A `blob:` or `about:blank` document belongs to the site that made it. */
const address = (): string => (isWebUrl(document.URL) ? document.URL : window.origin);

/** It fails once the extension is updated or turned off, which is nothing for the page's console. */
function report<Name extends keyof Reports>(name: Name, data: Parameters<Reports[Name]>[0]): void {
  ask(name, data as never).catch(() => {});
}

let isHalted = false;

function halt(): void {
  isHalted = true;
  window.stop();
  document.documentElement?.replaceChildren();
  // Opening a document drops its listeners, among them any that asks "Leave this site?". Firefox lets only the page do it.
  const page = (document as { wrappedJSObject?: Document }).wrappedJSObject ?? document;
  page.open();
  page.close();
}

function watchTab(): void {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  let isNewest = load?.type === 'navigate';
  const place = (): Place => ({ url: address(), position: isNewest ? history.length : undefined });
  let lastUse = '';
  const reportUse = ({ isTrusted }: Event): void => {
    const use = `${history.length} ${location.href}`;
    if (!isTrusted || use === lastUse) return;
    lastUse = use;
    report('used', place());
  };
  listen('click', reportUse);
  listen('keydown', reportUse);
  listen('popstate', () => {
    isNewest = false;
  });
  listen('pageshow', ({ persisted }) => {
    if (!persisted) return;
    lastUse = '';
    isNewest = false;
    // The browser has kept the page as we left it, empty.
    if (isHalted) location.reload();
    else report('arrived', place());
  });
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message !== HALT) return;
    halt();
    respond();
  });
  report('arrived', place());
}

function start(): void {
  if (isTop) watchTab();
  watchPasswordFields((field) => report('password', { url: address(), html: snapshot(field), isTop }));
}

if ((document as { prerendering?: boolean }).prerendering) {
  addEventListener('prerenderingchange', start, { once: true, capture: true });
} else start();

/** The system's Chromium, able to reach nothing but loopback. */
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { CHROMIUM, findProgram } from './programs.js';

export function chromiumPath() {
  const path = findProgram(...CHROMIUM);
  if (!path) throw new Error('These tests need chromium on the PATH.');
  return path;
}

/** Every name and address leads to 127.0.0.1, with no DNS query. With `port`, every port leads to that one too. */
export const offlineArguments = (port = undefined) => [
  `--host-resolver-rules=MAP * 127.0.0.1${port ? `:${port}` : ''}`,
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--no-pings',
];

export const launchChromium = ({ port = undefined, args = [] } = {}) =>
  chromium.launch({ executablePath: chromiumPath(), args: [...offlineArguments(port), ...args] });

/** A browser with a profile on disk, which extensions need. Other options go to Playwright. */
export const launchWithProfile = (folder, { port = undefined, args = [], ...options } = {}) =>
  chromium.launchPersistentContext(folder, {
    executablePath: chromiumPath(),
    args: [...offlineArguments(port), ...args],
    ...options,
  });

/** What axe finds on the page, of any impact, one line a finding. Evaluating it works under any content security policy. */
export async function axeFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
  return violations.flatMap(({ id, impact, nodes }) => nodes.map(({ target }) => `${impact} ${id}: ${target}`));
}

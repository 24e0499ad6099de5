/** The pages that the extension watches. */
export const WEB_PAGES = ['http://*/*', 'https://*/*'];

export const isWebUrl = (url: string | undefined): url is string => /^https?:/.test(url ?? '');

export const isFirefox = (): boolean => chrome.runtime.getURL('').startsWith('moz-');

/** Pastes and drops. */
import { setInput, showText } from '../state/scan.js';

/** Copied from a mail or a page, `Sign in` is all that the plain text keeps of a link. */
function hidesLinks(html: string, text: string): boolean {
  const targets = [...html.matchAll(/<a\s[^<>]*?\bhref="(?!#|mailto:|tel:)([^"]+)"/gi)].map(([, href]) =>
    href.replaceAll('&amp;', '&').replace(/\/$/, ''),
  );
  const shown = new Set(text.split(/\s+/).map((word) => word.replace(/\/$/, '')));
  return targets.some((target) => !shown.has(target));
}

/** Takes files and formatted text. False for plain text. */
export function takeRich(data: DataTransfer): boolean {
  const html = data.getData('text/html');
  const text = data.getData('text/plain');
  if (hidesLinks(html, text)) setInput({ text: html, name: 'Pasted text with links', isHtml: true });
  // Office programs put a picture of the copied text beside it.
  else if (data.files.length > 0 && (text === '' || html === '')) setInput({ files: [...data.files] });
  else return false;
  return true;
}

function take(data: DataTransfer | null): void {
  if (data && !takeRich(data)) showText(data.getData('text/plain'));
  location.hash = 'check';
}

/** A drop or a paste anywhere in the window is checked. Left to itself, the browser would open what is dropped. */
export function takeTransfers(): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle('dragging', isOn);
  addEventListener('dragover', (event) => {
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    event.preventDefault();
    highlight(false);
    take(event.dataTransfer);
  });
  addEventListener('paste', ({ clipboardData }) => {
    if (!document.activeElement?.matches('input, textarea')) take(clipboardData);
  });
}

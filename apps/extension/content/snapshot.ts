/** Characters. The page model reads no more. */
const MAX_LENGTH = 10_000_000;

/** The page's markup without what was typed into it: some frameworks copy each key into the `value` attribute. */
export function snapshot(field: Element): string {
  // In a document with no window, a copy loads no picture and runs no script.
  const inert = document.implementation.createHTMLDocument();
  const copy = inert.importNode(document.documentElement, true);
  for (let root = field.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    for (const child of root.children) copy.append(inert.importNode(child, true));
  }
  for (const input of copy.querySelectorAll('input')) input.removeAttribute('value');
  for (const editor of copy.querySelectorAll('textarea, [contenteditable]')) editor.replaceChildren();
  return copy.outerHTML.slice(0, MAX_LENGTH);
}

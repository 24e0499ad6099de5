const DEFANGED_SCHEME = /^(?:h(?:xx|\*\*|__|\[tt\]|xt|tx)p|meow)(s?)(?=[:[({/\\])/i;
const BRACKETED = / ?[[({] ?(\.|dot|:|:\/\/|\/|@|at) ?[\])}] ?/gi;
const SPELLED: Record<string, string> = { dot: '.', at: '@' };
// Round and curly brackets are common in real paths, such as /wiki/Dot_(.), so only these count as proof of defanging.
const SIGN_OF_DEFANGING = /^(?:[a-z]+:\/\/)?[^/?#[({]*[[({]|\[\.\]/i;

/** Undoes what analysts do to make a link unclickable: `hxxps[:]//bad[.]example` gives `https://bad.example`. */
export function refang(text: string): string {
  const plain = text.replace(/^(h..p)[[(]s[\])]/i, '$1s').replace(DEFANGED_SCHEME, 'http$1');
  if (plain === text && !SIGN_OF_DEFANGING.test(text)) return text;
  return plain.replace(BRACKETED, (_match, sign: string) => SPELLED[sign.toLowerCase()] ?? sign);
}

/**
 * Makes a link unclickable, and any link inside it too. `check` reads the result back.
 * @example defang('https://bad.example/a.php') // 'hxxps://bad[.]example/a.php'
 */
export function defang(url: string): string {
  return url
    .replace(
      /(:\/\/|^(?![a-z]+:))([^/?#]+)/gi,
      (_match, start: string, host: string) => start + host.replaceAll('.', '[.]'),
    )
    .replace(/\bhttp(s?):/gi, 'hxxp$1:')
    .replace(/^(javascript|vbscript|data):/i, '$1[:]');
}

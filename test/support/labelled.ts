import { readDataset } from '../../src/lab/read-dataset.js';
import { createRandom, pick } from '../../src/learn/random.js';
import { readTable } from '../../src/table/table.js';

/** Made-up rows, two to a site, whose classes differ in the URL, in `age` and in `host_kind`. */
export function labelledCsv(rows, seed = 1) {
  const random = createRandom(seed);
  const word = () => Array.from({ length: 7 }, () => pick('abcdefghijklmnop', random)).join('');
  const lines = ['url,label,age,host_kind,seen'];
  for (let site = 0; site < rows / 2; site++) {
    const isPhishing = site % 2 === 1;
    const host = isPhishing ? `secure-${word()}-${site}.test` : `www.${word()}.example`;
    for (let page = 0; page < 2; page++) {
      const url = `https://${host}/${isPhishing ? `login.php?id=${page}9${site}` : word()}`;
      const age = Math.floor(random() * 100) + (isPhishing ? 0 : 90);
      const day = new Date(Date.UTC(2026, 0, 1 + site)).toISOString().slice(0, 10);
      lines.push([url, isPhishing ? 'phishing' : 'legitimate', age, isPhishing ? 'free' : 'paid', day].join());
    }
  }
  return `${lines.join('\n')}\n`;
}

export const datasetOf = async (text, options) => readDataset(await readTable([text], 'rows.csv'), options);

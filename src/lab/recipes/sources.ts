import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, PhishsieveError } from '../../error.js';
import { createRandom, shuffle } from '../../learn/random.js';
import { findUrlColumn } from '../../table/columns.js';
import { openTable } from '../../table/file.js';
import { readTable, type Table } from '../../table/table.js';

/** One form in which a data set is found. Each file may also end in `.gz`. */
interface Edition {
  files: string[];
  /** Where the labels are numbers. */
  phishingLabel?: string;
  open?: (paths: string[]) => Promise<Table>;
}

export interface Source {
  publisher: string;
  /** The first that the folder holds is used, so the publisher's whole original comes first. */
  editions: Edition[];
}

export const PHIUSIIL: Source = {
  publisher: 'https://archive.ics.uci.edu/dataset/967',
  editions: [{ files: ['PhiUSIIL_Phishing_URL_Dataset.csv'], phishingLabel: '0' }, { files: ['phiusiil-urls.csv'] }],
};

export const URLDATA: Source = {
  publisher: 'https://www.kaggle.com/datasets/siddharthkumar25/malicious-and-benign-urls',
  editions: [{ files: ['urldata.csv'] }],
};

export const HANNOUSSE: Source = {
  publisher: 'https://data.mendeley.com/datasets/c2gw7fy2j4',
  editions: [{ files: ['dataset_B_05_2020.csv'] }, { files: ['dataset_phishing.csv'] }, { files: ['hannousse.csv'] }],
};

export const PHISHTANK_UNB: Source = {
  publisher: 'https://github.com/shreyagopal/Phishing-Website-Detection-by-Machine-Learning-Techniques',
  editions: [
    { files: ['phishtank-unb-10k.csv'], phishingLabel: '1' },
    { files: ['1.Benign_list_big_final.csv', '2.online-valid.csv'], open: drawFromLists },
  ],
};

const DRAWN_PER_CLASS = 5000;

/** The publisher's table of 10,000 rows has no URLs, so we draw from its two lists as it did. */
async function drawFromLists(paths: string[]): Promise<Table> {
  const lines: string[] = [];
  for (const [index, label] of ['legitimate', 'phishing'].entries()) {
    const table = await openTable(paths[index]);
    const column = findUrlColumn(table) ?? 0;
    const urls: string[] = [];
    for await (const rows of table.batches) for (const { cells } of rows) urls.push(cells[column]);
    const drawn = shuffle(urls, createRandom(1)).slice(0, DRAWN_PER_CLASS);
    lines.push(...drawn.map((url) => `${JSON.stringify({ url, label })}\n`));
  }
  return readTable([lines.join('')], paths.join(' and '));
}

export interface FoundSource {
  files: string[];
  phishingLabel?: string;
  open(): Promise<Table>;
}

export async function findSource({ publisher, editions }: Source, folder: string): Promise<FoundSource> {
  const names = await readdir(folder).catch((cause: unknown) => {
    throw new PhishsieveError('file-unreadable', `Cannot list the folder ${folder}: ${messageOf(cause)}`, { cause });
  });
  const spellingOf = (file: string): string | undefined =>
    names.find((name) => name.toLowerCase().replace(/\.gz$/, '') === file.toLowerCase());
  for (const edition of editions) {
    const files = edition.files.map(spellingOf);
    if (!files.every((file) => file !== undefined)) continue;
    const paths = files.map((file) => join(folder, file));
    return { ...edition, files, open: () => edition.open?.(paths) ?? openTable(paths[0]) };
  }
  const wanted = editions.map(({ files }) => files.join(' with ')).join(', or ');
  throw new PhishsieveError('data-missing', `${folder} needs ${wanted}, plain or gzip. Get it from ${publisher}`);
}

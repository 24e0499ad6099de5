import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`# ${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

/** Writes licenses.txt. Vite's own `build.license` leaves out what workers bundle, and fonts. */
export function licenses(alsoFolders: string[]): { collect: () => Plugin; emit: Plugin } {
  const folders = new Set(alsoFolders);
  return {
    collect: () => ({
      name: 'collect-licenses',
      moduleParsed({ id }): void {
        const [folder] = PACKAGE_FOLDER.exec(id) ?? [];
        if (folder) folders.add(folder);
      },
    }),
    emit: {
      name: 'emit-licenses',
      generateBundle(): void {
        const source = [...folders].map(noticeOf).sort().join('\n\n');
        this.emitFile({ type: 'asset', fileName: 'licenses.txt', source });
      },
    },
  };
}

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build, type Plugin } from 'vite';

/** Builds the service worker last, and tells it of every file. Any change to one then changes the worker too. */
export function serviceWorker(entry: string): Plugin {
  return {
    name: 'service-worker',
    async writeBundle({ dir = '' }): Promise<void> {
      const files = readdirSync(dir, { recursive: true, encoding: 'utf8' })
        .filter((file) => statSync(join(dir, file)).isFile())
        .sort();
      const hash = createHash('sha256');
      for (const file of files) hash.update(readFileSync(join(dir, file)));
      const BUILD = {
        id: hash.digest('hex').slice(0, 16),
        files: files.map((file) => (file === 'index.html' ? './' : file.replaceAll(sep, '/'))),
      };
      await build({
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        define: { BUILD },
        build: {
          outDir: dir,
          emptyOutDir: false,
          lib: {
            entry,
            formats: ['iife'],
            name: 'worker',
            fileName: () => 'service-worker.js',
          },
        },
      });
    },
  };
}

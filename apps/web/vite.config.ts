import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { build, defineConfig, normalizePath, type Plugin } from 'vite';

const root = import.meta.dirname;
const projectRoot = resolve(root, '../..');

/** These only build tables when they load, so a chunk that uses nothing of one can leave it out. */
const isPure = (path: string): boolean =>
  ['src/', 'apps/shared/entries.ts'].some((start) => path.startsWith(normalizePath(join(projectRoot, start))));

/** Builds the service worker last, and tells it of every file. Any change to one then changes the worker too. */
function serviceWorker(): Plugin {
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
            entry: join(root, 'service-worker.ts'),
            formats: ['iife'],
            name: 'worker',
            fileName: () => 'service-worker.js',
          },
        },
      });
    },
  };
}

/** `--mode static` leaves out what needs the service. */
export default defineConfig(({ mode }) => ({
  root,
  base: './',
  logLevel: 'warn',
  plugins: [serviceWorker()],
  // Safari runs a worker's entry a second time if a chunk imports it. So the engine is a chunk of its own.
  worker: {
    format: 'es',
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'engine', test: /engine[\\/]engine\.ts$/ }] } } },
  },
  build: {
    outDir: join(projectRoot, mode === 'static' ? 'build/web' : 'dist/web'),
    emptyOutDir: true,
    // The content security policy allows no `data:` URL.
    assetsInlineLimit: 0,
    rolldownOptions: { treeshake: { moduleSideEffects: (id: string) => !isPure(normalizePath(id)) } },
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.txt' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
}));

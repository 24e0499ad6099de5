import { effect, signal } from '@preact/signals';
import { configured } from './engine.js';

export const worksOffline = signal(false);
/** Opens the browser's own dialog, where it offers one. */
export const installPrompt = signal<(() => void) | null>(null);

addEventListener('beforeinstallprompt', (event) => {
  installPrompt.value = (): void => {
    (event as Event & { prompt(): void }).prompt();
    installPrompt.value = null;
  };
});

// After the model has come, so that the copy for offline use is taken from the browser's cache and delays nothing.
effect(function () {
  if (!configured.value) return;
  this.dispose();
  // Browsers have none over plain HTTP, except on loopback. The app then works, but only with a network.
  navigator.serviceWorker
    ?.register('service-worker.js')
    .then(() => navigator.serviceWorker.ready)
    .then(() => (worksOffline.value = true), console.warn);
});

import { effect, signal } from '@preact/signals';
import { configured } from './engine.js';

export const worksOffline = signal(false);
/** A newer version has been fetched, and starts once all of the app's windows are closed. */
export const hasUpdate = signal(false);
/** Opens the browser's own dialog, where it offers one. */
export const installPrompt = signal<(() => void) | null>(null);

addEventListener('beforeinstallprompt', (event) => {
  installPrompt.value = (): void => {
    (event as Event & { prompt(): void }).prompt();
    installPrompt.value = null;
  };
});

async function keepForOfflineUse(): Promise<void> {
  const registration = await navigator.serviceWorker.register('service-worker.js');
  await navigator.serviceWorker.ready;
  worksOffline.value = true;
  const look = (): void => {
    hasUpdate.value = registration.waiting !== null;
    registration.installing?.addEventListener('statechange', look, { once: true });
  };
  registration.addEventListener('updatefound', look);
  look();
}

// After the model has come, so that the copy for offline use is taken from the browser's cache and delays nothing.
effect(function () {
  if (!configured.value) return;
  this.dispose();
  // Browsers have no service workers over plain HTTP, except on loopback. The app then needs a network to start.
  if ('serviceWorker' in navigator) keepForOfflineUse().catch(console.warn);
});

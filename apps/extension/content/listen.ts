const listeners: [string, EventListener][] = [];

/** Added before any script of the page runs, and capturing, so that the page cannot keep the event from us. */
export function listen<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  listeners.push([type, listener as EventListener]);
  addEventListener(type, listener, true);
}

// Many kits write themselves with `document.write`, which drops every listener but no observer.
new MutationObserver(() => {
  for (const [type, listener] of listeners) addEventListener(type, listener, true);
}).observe(document, { childList: true });

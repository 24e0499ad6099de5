import type { JSX } from 'preact';
import logoUrl from './icons/logo.svg?no-inline';

const CIRCLE = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z';

/** Strokes on a grid of 24. */
const PATHS = {
  stop: 'M8.2 3h7.6L21 8.2v7.6L15.8 21H8.2L3 15.8V8.2zM9 9l6 6M15 9l-6 6',
  warning: 'M12 3.5 2.5 20h19zM12 10v4.2M12 17v.1',
  question: `${CIRCLE}M9.4 9.5a2.6 2.6 0 1 1 3.9 2.3c-.8.5-1.3.9-1.3 1.7M12 16.8v.1`,
  check: 'm5 12.5 4.7 4.7L19 7.5',
  dash: `${CIRCLE}M8 12h8`,
  info: `${CIRCLE}M12 11v5.5M12 7.7v.1`,
  block: `${CIRCLE}M5.7 5.7l12.6 12.6`,
  clock: `${CIRCLE}M12 7v5l3.2 2`,
  globe: `${CIRCLE}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  close: 'M6 6l12 12M18 6 6 18',
  plus: 'M12 5v14M5 12h14',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5l5 5',
  lock: 'M5 11h14v9.5H5zM8 11V7.5a4 4 0 0 1 8 0V11',
  file: 'M6 3h8l5 5v13H6zM13.5 3v5.5H19',
  mail: 'M3 5.5h18v13H3zM3.5 6.5 12 13l8.5-6.5',
  list: 'M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4.5 20h15',
  refresh: 'M19.5 9A8 8 0 1 0 20 13M20 4v5h-5',
  trash: 'M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13',
  left: 'M19 12H5M11 6l-6 6 6 6',
  right: 'M5 12h14M13 6l6 6-6 6',
  up: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration: the text beside it must say the same. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo(): JSX.Element {
  return (
    <span class="logo">
      <img src={logoUrl} alt="" width="28" height="28" />
      phishsieve
    </span>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { Icon } from './icon.js';

const KINDS = {
  error: { tone: 'phishing', icon: 'stop', role: 'alert' },
  warning: { tone: 'suspicious', icon: 'warning', role: 'status' },
  info: { tone: 'unknown', icon: 'info', role: 'status' },
} as const;

/** A message that a screen reader announces too. */
export function Notice({ kind, children }: { kind: keyof typeof KINDS; children: ComponentChildren }): JSX.Element {
  const { tone, icon, role } = KINDS[kind];
  return (
    <div class="notice" data-verdict={tone} role={role}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}

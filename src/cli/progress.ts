import { printable } from './terminal.js';

const QUIET_START_MS = 1000;
const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 30_000;
const ERASE_LINE = '\r\u001b[K';

/** A status on standard error for work that takes long: one line that is redrawn on a terminal, or rare lines in a log. */
export class Progress {
  private readonly isTerminal = process.stderr.isTTY === true;
  private dueAt = performance.now() + (this.isTerminal ? QUIET_START_MS : LOG_INTERVAL_MS);
  private isShown = false;

  /** Cheap to call often: `describe` runs only when a status is due. */
  update(describe: () => string): void {
    const now = performance.now();
    if (now < this.dueAt) return;
    this.dueAt = now + (this.isTerminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    const status = printable(describe());
    this.isShown = this.isTerminal;
    process.stderr.write(
      this.isTerminal ? ERASE_LINE + status.slice(0, (process.stderr.columns || 80) - 1) : `${status}\n`,
    );
  }

  /** Call before printing to the same terminal, and at the end. */
  clear(): void {
    if (this.isShown) process.stderr.write(ERASE_LINE);
    this.isShown = false;
  }
}

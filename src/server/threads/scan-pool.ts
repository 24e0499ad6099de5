import { PhishsieveError } from '../../error.js';
import { createHostGate, type HostGate, inTurn } from '../../inspect/host-gate.js';
import type { List } from '../../lists/list.js';
import type { Settings } from '../options.js';
import type { Upload } from './scan-upload.js';
import { Thread } from './thread.js';

/** A scan has a thread to itself, so that one that overruns can be ended alone. */
export class ScanPool {
  private readonly threads: Thread[];
  /** The last one used comes first, so that a quiet service starts only one. */
  private readonly free: Thread[];
  private readonly gate: HostGate;

  constructor(
    private readonly settings: Settings,
    lists: () => readonly List[],
  ) {
    this.threads = Array.from({ length: settings.scanThreads }, () => new Thread(settings, lists));
    this.free = [...this.threads];
    this.gate = createHostGate(settings.scanThreads);
  }

  /** The result as JSON. `signal` gives up the place in line. */
  scan(upload: Upload, signal: AbortSignal): Promise<Uint8Array> {
    return inTurn(this.gate, '', signal, async () => {
      const { scanTimeoutMs } = this.settings;
      const thread = this.free.pop() as Thread;
      const timer = setTimeout(() => {
        thread.stop(
          new PhishsieveError('scan-timeout', `The scan passed the time limit of ${scanTimeoutMs / 1000} s.`),
        );
      }, scanTimeoutMs);
      try {
        return await thread.run('scan', [upload]);
      } finally {
        clearTimeout(timer);
        this.free.push(thread);
      }
    });
  }

  stop(): void {
    for (const thread of this.threads) thread.stop();
  }
}

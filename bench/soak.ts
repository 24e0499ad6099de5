/** Ten minutes of load with list changes, malformed requests and a burst of overload each minute. */
import { stopProcesses } from '../test/support/processes.js';
import { soak } from '../test/support/soak.js';
import { inFolder, printRow, sampleUrls } from './measure.js';

const MINUTES = 10;
const RATE = 300;

export async function run(): Promise<void> {
  const urls = await sampleUrls();
  await inFolder(async (home) => {
    const { counts, memory } = await soak({ urls, home, seconds: MINUTES * 60, rate: RATE, burstEvery: 60 }).finally(
      stopProcesses,
    );
    for (const name of Object.keys(counts).sort()) printRow(name, String(counts[name]));
    const medians = Array.from({ length: MINUTES }, (_, minute) =>
      Math.round(memory.slice(minute * 60, (minute + 1) * 60).sort((a, b) => a - b)[30]),
    );
    printRow('resident memory, median of each minute', `${medians.join(' ')} MB`);
    const faults = Object.keys(counts).filter((name) => / (?:5..|lost|wrong)$/.test(name) && name !== 'overload 503');
    if (faults.length > 0) throw new Error(`There were faults: ${faults.join(', ')}.`);
  });
}

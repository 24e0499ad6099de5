/** The small window that the context menu opens. */
import { VerdictBanner } from '../../shared/index.js';
import { ask } from '../messages.js';
import { Evidence, showPage } from './page.js';

addEventListener('keydown', ({ key }) => key === 'Escape' && window.close());

void showPage({
  load: async () => ask('linkVerdict', { url: decodeURIComponent(location.hash.slice(1)) }),
  draw: (finding) => (
    <>
      <VerdictBanner verdict={finding.result.verdict} heading="h1" />
      <Evidence finding={finding} />
      <footer class="row">
        <p class="muted small">Checked on this device. The link was not opened.</p>
      </footer>
    </>
  ),
  waiting: 'Checking the link…',
  failure: 'The link could not be checked',
  headerEnd: (
    <button type="button" class="button quiet" onClick={() => window.close()}>
      Close
    </button>
  ),
});

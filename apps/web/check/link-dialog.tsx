import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../shared/index.js';
import type { Detail } from '../engine/detail.js';
import { LinkReport } from './link-report.js';

/** The report on one row of the table. */
export function LinkDialog({ detail, onClose }: { detail: Detail; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label="Details of the link" closedby="any" onClose={onClose}>
      <div class="stack">
        <button type="button" class="button quiet" onClick={() => dialog.current?.close()}>
          <Icon name="left" />
          Back to all links
        </button>
        <LinkReport key={detail.link.input} detail={detail} />
      </div>
    </dialog>
  );
}

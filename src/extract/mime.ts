import PostalMime from 'postal-mime';
import { messageOf, PhishsieveError } from '../error.js';
import type { Context, Mail } from './found.js';
import { attachmentOf, extractMail } from './mail.js';
import { headersOf } from './mail-headers.js';

/** Multiparts inside one message. Real mail has five at most. */
const MAX_PART_NESTING = 50;

export async function extractMime(bytes: Uint8Array, context: Context): Promise<Mail[]> {
  // A byte-order mark would become part of the first header's name.
  const raw = bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.subarray(3) : bytes;
  const options = { forceRfc822Attachments: true, maxNestingDepth: MAX_PART_NESTING };
  const email = await PostalMime.parse(raw, options).catch((cause) => {
    throw new PhishsieveError('limit-parts', `It passes a limit on its MIME structure: ${messageOf(cause)}.`, {
      cause,
    });
  });
  const attachments = email.attachments.flatMap(
    ({ filename, mimeType, content }) => attachmentOf(filename, mimeType, new Uint8Array(content as ArrayBuffer)) ?? [],
  );
  return extractMail({ headers: headersOf(email), html: email.html, text: email.text, attachments }, context);
}

import { slices } from './bytes.js';
import type { Content, Context, FileKind, Mail } from './found.js';
import { limitError, unreadOf } from './limits.js';

export interface Attachment {
  name: string;
  bytes: Uint8Array;
  /** What its media type says it is. */
  kind?: FileKind;
}

/** Adds what `from` holds to `to`. With a name, it is marked as lying in that attachment. */
export function merge(to: Content, from: Partial<Content>, name?: string): void {
  for (const key of ['links', 'forms', 'unread'] as const) {
    for (const item of from[key] ?? []) {
      if (name) item.attachment = item.attachment ? `${name} > ${item.attachment}` : name;
      (to[key] as object[]).push(item);
    }
  }
}

export function markedAsIn(mail: Mail, name: string): Mail {
  const marked: Mail = { ...mail, links: [], forms: [], unread: [] };
  merge(marked, mail, name);
  return marked;
}

/** Reads an attachment into `content`, where any failure is noted too. Returns the messages that it holds. */
export async function gatherAttachment(
  { name, bytes, kind }: Attachment,
  content: Content,
  context: Context,
): Promise<Mail[]> {
  const mails: Mail[] = [];
  const inner = { ...context, depth: context.depth + 1, isAttachment: true, kind, column: undefined };
  try {
    for await (const piece of context.extract(slices(bytes), name, inner)) {
      merge(content, piece, name);
      for (const mail of piece.mails ?? []) mails.push(markedAsIn(mail, name));
      if (content.links.length > context.limits.links) throw limitError('links', context.limits);
    }
  } catch (error) {
    merge(content, { unread: [unreadOf(error)] }, name);
  }
  return mails;
}

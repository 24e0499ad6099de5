import { LINE_FEED, peek, RETURN, readWhole, utf8 } from './bytes.js';
import type { Chunks, Context, FileKind, Piece } from './found.js';
import { gunzip } from './gzip.js';
import { extractHtml } from './html-file.js';
import { HEAD_BYTES, kindOf } from './kind.js';
import { limitError } from './limits.js';
import { extractLog } from './log.js';
import { extractText } from './text-stream.js';

/** Old Macs end lines with a return alone. */
async function* withLineFeeds(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield chunk.map((byte) => (byte === RETURN ? LINE_FEED : byte));
}

/** For the kinds that cannot be read in pieces. */
async function extractWhole(kind: FileKind, bytes: Uint8Array, context: Context): Promise<Piece> {
  if (kind === 'html') return { kind, ...(await extractHtml(utf8(bytes), context)) };
  if (kind === 'image') return { kind, links: await (await import('./qr.js')).linksInImage(bytes, context.limits) };
  if (kind === 'msg') return { kind, mails: await (await import('./outlook.js')).extractOutlook(bytes, context) };
  return { kind, mails: await (await import('./mime.js')).extractMime(bytes, context) };
}

/** Finds out what a file is, and reads it piece by piece. It throws at what it cannot read. */
export async function* extractFile(chunks: Chunks, name: string, context: Context): AsyncGenerator<Piece> {
  const { limits, depth } = context;
  if (depth > limits.nesting) throw limitError('nesting', limits);
  const { head, all } = await peek(chunks, HEAD_BYTES);
  const kind = kindOf(head, name, context.kind);
  if (kind === 'gzip') {
    yield* extractFile(gunzip(all, context), name.replace(/\.gz$/i, ''), { ...context, depth: depth + 1 });
  } else if ((kind === 'mail' || kind === 'mbox') && head.includes(RETURN) && !head.includes(LINE_FEED)) {
    yield* extractFile(withLineFeeds(all), name, context);
  } else if (kind === 'text') yield* extractText(all);
  else if (kind === 'log') yield* extractLog(all);
  else if (kind === 'table') yield* (await import('./table.js')).extractTable(all, name, context.column);
  else if (kind === 'mbox') yield* (await import('./mbox.js')).extractMbox(all, context);
  else yield await extractWhole(kind, await readWhole(all, limits), context);
}

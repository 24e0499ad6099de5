import { messageOf, PhishsieveError } from '../../error.js';

export const errorCode = (error: unknown): string => String((error as NodeJS.ErrnoException | null)?.code ?? '');

const CAUSES: [code: RegExp, name: string, says: string][] = [
  [/^ECONNREFUSED$/, 'unreachable', 'refused the connection'],
  [/^E(?:HOSTUNREACH|NETUNREACH|TIMEDOUT|ADDRNOTAVAIL)$/, 'unreachable', 'cannot be reached'],
  [/^(?:ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/, 'connection-lost', 'hung up before it had answered in full'],
  [/^(?:ERR_SSL_|EPROTO$)/, 'tls-failed', 'could not set up an encrypted connection'],
  [/^HPE_/, 'bad-reply', 'did not answer in HTTP'],
  [/^(?:Z_|ERR__ERROR_)/, 'bad-reply', 'sent a damaged compressed body'],
];

/** A socket's or a stream's error as ours. It names the host only, as the rest of a URL may hold a key. */
export function failureOf(cause: unknown, host: string, signal?: AbortSignal): PhishsieveError {
  const error = signal?.aborted ? signal.reason : cause;
  if (error instanceof PhishsieveError) return error;
  if (signal?.aborted) return new PhishsieveError('cancelled', 'The request was cancelled.', { cause: error });
  const [, name, says] = CAUSES.find(([code]) => code.test(errorCode(cause))) ?? [];
  return new PhishsieveError(name ?? 'failed', `${host} ${says ?? `failed: ${messageOf(cause)}`}.`, { cause });
}

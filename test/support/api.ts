import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * Gives a function that calls the service. Unlike `fetch`, it can send any header. An object is sent as JSON.
 * @example const { status, json } = await callerOf(server.url)('POST /v1/check', { urls });
 */
export const callerOf =
  (base, { headers: usual = {}, ...options } = {}) =>
  (route, content = undefined, headers = {}) =>
    new Promise<{ status: number; headers: object; text: string; json }>((resolve, reject) => {
      const [method, path] = route.split(' ');
      const isJson = typeof content === 'object' && !ArrayBuffer.isView(content);
      const body = isJson ? JSON.stringify(content) : content;
      const all = {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(body && { 'content-length': Buffer.byteLength(body) }),
        ...usual,
        ...headers,
      };
      request(base, { ...options, method, path, headers: all }, (response) =>
        buffer(response).then((bytes) => {
          const text = String(bytes);
          const json = text && response.headers['content-type']?.includes('json') ? JSON.parse(text) : undefined;
          resolve({ status: response.statusCode, headers: response.headers, text, json });
        }, reject),
      )
        .on('error', reject)
        .end(body);
    });

/** One series of /metrics. */
export async function metricOf(call, series) {
  const line = (await call('GET /metrics')).text.split('\n').find((text) => text.startsWith(`${series} `));
  return line && Number(line.slice(series.length));
}
